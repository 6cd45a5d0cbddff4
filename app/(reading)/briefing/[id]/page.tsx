import { ItemCredits } from '@/components/briefing/item-credits';
import { Section, Sheet } from '@/components/frame/sheet';
import type { BriefingItem } from '@/lib/briefings/briefing-item';
import { findBriefing } from '@/lib/briefings/shared-briefings';
import { BroadsheetError } from '@/lib/core/errors';
import { storable } from '@/lib/text/strings';
import { page } from '@/lib/web/page';

export const metadata = { robots: 'noindex' };

const shown = (item: BriefingItem) => (
  <div key={item.id} dir="auto" className="space-y-1.5">
    {item.title && (
      <h3 className="headline text-xl">
        <a href={item.path}>{item.title}</a>
      </h3>
    )}
    <p className={item.title ? 'copy' : 'copy sm:text-xl'}>{item.summary}</p>
    {item.comment && <p className="copy border-s-2 border-accent ps-3 whitespace-pre-line italic">{item.comment}</p>}
    <ItemCredits item={item} />
  </div>
);

export default page('anyone', async ({ runtime: { db }, person, params }) => {
  const briefing = await findBriefing(db, storable(params.id));
  // A visitor cannot tell one that is for members from one that does not exist.
  if (!briefing) throw new BroadsheetError(person ? 'not_found' : 'unauthenticated', 'There is no such briefing.');
  return (
    <Sheet title={briefing.heading}>
      {briefing.sections.map(({ title, items }) =>
        title ? (
          <Section key={title} title={title}>
            {items.map(shown)}
          </Section>
        ) : (
          items.map(shown)
        ),
      )}
    </Sheet>
  );
});
