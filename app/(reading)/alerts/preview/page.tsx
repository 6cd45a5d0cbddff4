import { Section, Sheet } from '@/components/frame/sheet';
import { composeDigest } from '@/lib/delivery/compose';
import { sealed } from '@/lib/delivery/render';
import { timeZoneOf } from '@/lib/reading/time-zone';
import { page } from '@/lib/web/page';

export default page('reader', async ({ runtime: { db }, person, query }) => {
  const timing = {
    every: query.every === 'week' ? 'week' : 'day',
    at: null,
    timeZone: await timeZoneOf(db, person.id),
  };
  const { subject, sections } = sealed(await composeDigest(db, { userId: person.id, ...timing }, new Date()), '');
  return (
    <Sheet title={subject} kicker={<a href="/alerts">Your digest, if it were sent now</a>}>
      {sections.map(({ title, items }) => (
        <Section key={title} title={title || 'Today'}>
          {items.map(({ title: headline, summary, credit, url }) => (
            <div key={url} dir="auto">
              <h3 className="headline text-xl">
                <a href={url}>{headline}</a>
              </h3>
              <p className="copy">{summary}</p>
              <p className="meta">{credit}</p>
            </div>
          ))}
        </Section>
      ))}
    </Sheet>
  );
});
