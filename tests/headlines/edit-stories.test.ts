import { expect, it } from 'vitest';
import { mergeStories, splitStory } from '@/lib/headlines/edit-stories';
import { getStory } from '@/lib/headlines/stories';
import { marksOn, markStories } from '@/lib/reading/marks';
import { signedIn, useDesk } from '../support/desk';
import { lone } from '../support/stories';

const desk = useDesk();

it('merges stories, leading old ids and saves there, and splits them again', async () => {
  const reviewer = await signedIn(desk, 'reviewer');
  await desk.import([lone('one', 'first'), lone('two', 'second'), lone('three', 'third')]);
  const [a, b, c] = await desk.db.article.findMany({ orderBy: { id: 'asc' } });
  await markStories(desk.db, reviewer.id, [a.storyId], { saved: true });

  await mergeStories(desk, reviewer, a.storyId, b.storyId);
  await mergeStories(desk, reviewer, b.storyId, c.storyId);
  expect(await getStory(desk.db, a.storyId)).toMatchObject({ id: c.storyId, independentReports: 3 });
  expect([...(await marksOn(desk.db, reviewer.id, [a.storyId, c.storyId]))]).toEqual([
    [c.storyId, { read: false, saved: true }],
  ]);
  await expect(mergeStories(desk, reviewer, c.storyId, a.storyId)).rejects.toThrow('already one');

  await expect(splitStory(desk, reviewer, c.storyId, [a.id, b.id, c.id])).rejects.toThrow('leave at least one');
  const apart = await splitStory(desk, reviewer, c.storyId, [b.id]);
  expect((await getStory(desk.db, apart)).articles).toMatchObject([{ id: b.id }]);
  expect((await getStory(desk.db, c.storyId)).independentReports).toBe(2);
});
