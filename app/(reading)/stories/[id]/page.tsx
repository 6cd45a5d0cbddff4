import { permanentRedirect } from 'next/navigation';
import { QueryBox } from '@/components/forms/query-box';
import { PAGE_SIZE, pageWindow, Pager } from '@/components/frame/pager';
import { Section, Sheet } from '@/components/frame/sheet';
import { ModelNote } from '@/components/stories/model-note';
import { RankFactors } from '@/components/stories/rank-factors';
import { ReportList } from '@/components/stories/report-list';
import { getStory } from '@/lib/headlines/stories';
import { plural } from '@/lib/text';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime: { db }, params, query }) => {
  const story = await getStory(db, params.id);
  if (story.id !== params.id) permanentRedirect(`/stories/${story.id}`);
  const { offset } = pageWindow(query);
  const reports = story.articles.slice(offset, offset + PAGE_SIZE);
  return (
    <Sheet title={story.title} kicker={story.lead.sample ? 'Sample edition · invented' : story.topic}>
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
