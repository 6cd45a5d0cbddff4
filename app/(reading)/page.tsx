import { QueryBox } from '@/components/forms/query-box';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty } from '@/components/frame/sheet';
import { SampleNotice } from '@/components/stories/sample-notice';
import { StoryCard } from '@/components/stories/story-card';
import { StoryGrid } from '@/components/stories/story-grid';
import { describeStories, rankedAt } from '@/lib/headlines/stories';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime: { db }, person, query }) => {
  const { offset } = pageWindow(query);
  const ranked = await rankedAt(db, new Date());
  const stories = await describeStories(db, ranked.slice(offset, offset + PAGE_SIZE));
  return (
    <>
      <h1 className="sr-only">Front page</h1>
      {stories[0]?.lead.sample && <SampleNotice isAdmin={person?.role === 'admin'} />}
      <form action="/ask" className="mb-6">
        <QueryBox label="Ask the archive" submit="Ask" />
      </form>
      {stories.length === 0 && <Empty>Nothing was published in the last three days.</Empty>}
      <StoryGrid
        stories={stories}
        withLead={offset === 0}
        card={(story, lead) => <StoryCard story={story} lead={lead} />}
      />
      <Pager query={query} more={ranked.length > offset + PAGE_SIZE} />
    </>
  );
});
