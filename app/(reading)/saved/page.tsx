import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Sheet } from '@/components/frame/sheet';
import { MarkButtons } from '@/components/stories/mark-buttons';
import { StoryCard } from '@/components/stories/story-card';
import { StoryGrid } from '@/components/stories/story-grid';
import { markedStories, marksOn } from '@/lib/reading/marks';
import { page } from '@/lib/web/page';
import { mark } from '../actions';

export default page('reader', async ({ runtime: { db }, person, query }) => {
  const which = query.show === 'read' ? 'read' : 'saved';
  const stories = await markedStories(db, person.id, which, pageWindow(query));
  const marks = await marksOn(
    db,
    person.id,
    stories.map(({ id }) => id),
  );
  const other =
    which === 'saved' ? (
      <a className="link" href="/saved?show=read">
        Stories you have read
      </a>
    ) : (
      <a className="link" href="/saved">
        Saved stories
      </a>
    );

  return (
    <Sheet
      width="wide"
      title={which === 'saved' ? 'Saved stories' : 'Stories you have read'}
      intro={<>Only you see this list. {other}</>}
    >
      {stories.length === 0 && (
        <Empty>
          None yet.{' '}
          {which === 'saved'
            ? 'Save a story on the front page, and it waits here and in your briefing.'
            : 'A story counts as read once you open it.'}
        </Empty>
      )}
      <StoryGrid
        stories={stories.slice(0, PAGE_SIZE)}

        card={(story) => (
          <StoryCard story={story}>
            <MarkButtons action={mark} id={story.id} {...marks.get(story.id)} />
          </StoryCard>
        )}
      />
      <Pager query={query} more={stories.length > PAGE_SIZE} />
    </Sheet>
  );
});
