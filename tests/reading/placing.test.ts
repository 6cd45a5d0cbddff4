import { expect, it } from 'vitest';
import { fromNow, HOUR } from '@/lib/core/time';
import { mergeStories, setSection } from '@/lib/headlines/edit-stories';
import { readAgain } from '@/lib/headlines/read-reports';
import { shelfOf } from '@/lib/headlines/shelves';
import { getStory, listHeadlines, rankedAt } from '@/lib/headlines/stories';
import { NO_MUTES } from '@/lib/reading/mutes';
import { placingAt } from '@/lib/reading/placing';
import { storyPage } from '@/lib/reading/story-page';
import { signedIn, useDesk } from '../support/desk';
import { hoursAgo, lone } from '../support/stories';

const desk = useDesk();
const articleOn = (subject) => desk.db.article.findFirstOrThrow({ where: { title: { endsWith: subject } } });

it("gives a past front page's numbers for a past time, and today's before the story began", async () => {
  await desk.import([
    lone('one', 'harbour', { publishedAt: hoursAgo(36) }),
    lone('two', 'harbour', { publishedAt: hoursAgo(1) }),
  ]);
  const now = await storyPage(desk.db, (await articleOn('harbour')).storyId, NO_MUTES);
  const at = fromNow(-24 * HOUR);
  const then = await placingAt(desk.db, now, at, NO_MUTES);
  const { items } = await listHeadlines(desk.db, { at, limit: 10 });
  expect(then.story.factors).toEqual(items[0].factors);
  expect([then.at, then.story.factors.coverage, now.story.factors.coverage]).toEqual([at, 1, 2]);
  expect((await placingAt(desk.db, now, fromNow(-48 * HOUR), NO_MUTES)).story).toBe(now.story);
});

it("keeps a reviewer's section through a new reading and a merge", async () => {
  const reviewer = await signedIn(desk, 'reviewer');
  await desk.import([lone('one', 'moved'), lone('two', 'kept')]);
  const moved = await articleOn('moved');
  await setSection(desk, reviewer, moved.storyId, 'safety');
  await readAgain(desk.db, [moved.id]);
  const id = await mergeStories(desk, reviewer, moved.storyId, (await articleOn('kept')).storyId);
  expect((await getStory(desk.db, id)).section).toBe('safety');
});

it('takes a paper out of the rail when a reviewer gives it a section', async () => {
  await desk.import([lone('one', 'preprint', { url: 'https://arxiv.org/abs/2601.00001' })]);
  const { storyId } = await articleOn('preprint');
  const shelf = async () => shelfOf((await rankedAt(desk.db, new Date())).find(({ id }) => id === storyId));
  expect(await shelf()).toBe('papers');
  await setSection(desk, await signedIn(desk, 'reviewer', 'second'), storyId, 'safety');
  expect(await shelf()).toBe('safety');
});
