import { permanentRedirect } from 'next/navigation';
import { QueryBox } from '@/components/forms/query-box';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Section, Sheet } from '@/components/frame/sheet';
import { MarkButtons } from '@/components/stories/mark-buttons';
import { ModelNote } from '@/components/stories/model-note';
import { RankFactors } from '@/components/stories/rank-factors';
import { ReportList } from '@/components/stories/report-list';
import { hasRole } from '@/lib/auth/roles';
import { unlessFull } from '@/lib/db/disk-room';
import { getStory } from '@/lib/headlines/stories';
import { marksOn, markStories } from '@/lib/reading/marks';
import { plural } from '@/lib/text/strings';
import { page } from '@/lib/web/page';
import { mark } from '../../actions';

export default page('anyone', async ({ runtime, person, params, query }) => {
  const { db } = runtime;
  const story = await getStory(db, params.id);
  if (story.id !== params.id) permanentRedirect(`/stories/${story.id}`);
  const { offset } = pageWindow(query);
  const reports = story.articles.slice(offset, offset + PAGE_SIZE);
  if (person) await unlessFull(runtime, () => markStories(db, person.id, [story.id], { read: true }));
  const tools = person && (
    <div className="meta row">
      <MarkButtons action={mark} id={story.id} {...(await marksOn(db, person.id, [story.id])).get(story.id)} />
      {hasRole(person, 'reviewer') && (
        <a className="link" href={`/stories/${story.id}/edit`}>
          Merge or split
        </a>
      )}
    </div>
  );

  return (
    <Sheet title={story.title} intro={tools} kicker={story.lead.sample ? 'Sample edition · invented' : story.topic}>
      <div className="space-y-4">
        <ModelNote note={story.note} />
        <form action="/ask">
          <input type="hidden" name="story" value={story.id} />
          <QueryBox label="Ask about this story" submit="Ask" />
        </form>
      </div>
      <Section
        title={story.articles.length > 1 ? `${plural(story.articles.length, 'report')}, first to last` : 'One report'}
      >
        <ReportList articles={reports} />
        <Pager query={query} more={story.articles.length > offset + PAGE_SIZE} />
      </Section>
      <Section title="Why this is here">
        <RankFactors story={story} />
      </Section>
    </Sheet>
  );
});
