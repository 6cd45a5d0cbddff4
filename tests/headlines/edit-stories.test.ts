import { expect, it } from 'vitest';
import { DAY, fromNow } from '@/lib/core/time';
import { mergeStories, splitStory } from '@/lib/headlines/edit-stories';
import { getStory } from '@/lib/headlines/stories';
import { loadBriefing } from '@/lib/briefings/make-briefing';
import { changesFor, editOf } from '@/lib/briefings/briefing-draft';
import { marksOn, markStories } from '@/lib/reading/marks';
import { signedIn, useDesk } from '../support/desk';
import { hoursAgo, lone } from '../support/stories';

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

it('lets a saved story and a comment follow the report that the reader saw, through a merge and a split', async () => {
  const reader = await signedIn(desk, 'reader');
  await desk.import([
    lone('four', 'saved', { publishedAt: hoursAgo(5) }),
    lone('five', 'other', { publishedAt: hoursAgo(1) }),
  ]);
  const [seen, other] = await Promise.all(
    ['saved', 'other'].map((subject) => desk.db.article.findFirst({ where: { title: { endsWith: subject } } })),
  );
  async function itemWith({ id }) {
    const { sections } = await loadBriefing(desk.db, reader.id, { from: fromNow(-DAY), to: fromNow(DAY) });
    return sections.flatMap(({ items }) => items).find(({ keys }) => keys.includes(id));
  }
  await markStories(desk.db, reader.id, [seen.storyId], { saved: true, read: true });
  const draft = changesFor({}, await itemWith(seen), { comment: 'Watch this.' });

  await mergeStories(desk, reader, seen.storyId, other.storyId);
  expect(editOf(draft, await itemWith(other))).toEqual({ comment: 'Watch this.' });
  expect(editOf({ [seen.storyId]: { comment: 'Older.' } }, await itemWith(other))).toEqual({ comment: 'Older.' });

  const apart = await splitStory(desk, reader, other.storyId, [seen.id]);
  const marks = await marksOn(desk.db, reader.id, [apart, other.storyId]);
  expect([marks.get(apart), marks.get(other.storyId).saved]).toEqual([{ read: true, saved: true }, false]);
  expect([editOf(draft, await itemWith(seen)), editOf(draft, await itemWith(other))]).toEqual([
    { comment: 'Watch this.' },
    {},
  ]);
});
