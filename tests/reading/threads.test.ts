import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { idsOf } from '@/lib/core/collections';
import { fromNow, HOUR } from '@/lib/core/time';
import { mergeStories } from '@/lib/headlines/edit-stories';
import { putInThread, takeOutOfThread } from '@/lib/headlines/edit-threads';
import { getStory } from '@/lib/headlines/stories';
import { followedSearches, followSearch } from '@/lib/reading/followed-searches';
import { frontPage } from '@/lib/reading/front-page';
import { NO_MUTES, setMutedWords } from '@/lib/reading/mutes';
import { storyPage } from '@/lib/reading/story-page';
import { threadPage } from '@/lib/reading/thread-page';
import { newsSince, recordLook } from '@/lib/reading/thread-visits';
import { eraseArticle } from '@/lib/upkeep/erase';
import { subjectsOf, useSubscriber } from '../delivery/subscriber';
import { signedIn, useDesk } from '../support/desk';
import { hoursAgo, lone, madeUpWords } from '../support/stories';
import { addStory, sourceIdOf } from '../support/threads';

const desk = useDesk();
const reader = useSubscriber(desk);
let reviewer;
beforeAll(async () => {
  reviewer = await signedIn(desk, 'reviewer');
});

const story = (subject, hours, more, publisher) =>
  addStory(desk, subject, { publishedAt: hoursAgo(hours), ...more }, publisher);
const link = (one, other) => putInThread(desk, reviewer, one, other);
const threadOf = async (id, db = desk.db) => idsOf((await threadPage(db, id, NO_MUTES)).stories);
const FOR_MEMBERS = { visibility: 'members' };

it('orders a thread by time, and links each story to the one before and after', async () => {
  const verdict = await story('verdict', 1);
  const filing = await story('filing', 300, { text: 'Whimbrel Media sued Dunlin Systems in Delaware on Monday.' });
  const hearing = await story('hearing', 150);
  await link(verdict, filing);
  await link(hearing, filing);

  expect(await threadOf(hearing)).toEqual([filing, hearing, verdict]);
  const placeOf = async (id, mutes = NO_MUTES) => (await storyPage(desk.db, id, mutes)).thread;
  expect(await placeOf(hearing)).toMatchObject({ place: 2, count: 3, before: { id: filing }, after: { id: verdict } });
  expect(await placeOf(filing, { words: ['hearing'], sourceIds: [] })).toMatchObject({
    before: null,
    after: { id: verdict },
  });
  const { summary, quotes } = await threadPage(desk.db, filing, NO_MUTES);
  expect(summary).toEqual([]);
  expect(quotes[0].text).toBe('Whimbrel Media sued Dunlin Systems in Delaware on Monday.');
  await expect(link(filing, filing)).rejects.toThrow('Choose another');
  await expect(threadOf('nothing')).rejects.toThrow('no thread');
});

it('tells what is new since a reader last looked, until their visit ends', async () => {
  const [first, second, old] = [await story('bid', 9), await story('counterbid', 8), await story('rumour', 400)];
  await link(first, second);
  async function look(hours) {
    const since = await recordLook(desk.db, reader.person.id, first, fromNow(hours * HOUR));
    return Object.fromEntries(await newsSince(desk.db, since, (await threadPage(desk.db, first, NO_MUTES)).stories));
  }
  expect(await look(0)).toEqual({});
  await link(first, old);
  await story('counterbid', 7, {}, 'two');

  const news = { [old]: { isNew: true, newReports: 0 }, [second]: { isNew: false, newReports: 1 } };
  expect(await look(2)).toEqual(news);
  expect(await look(2.1)).toEqual(news);
  expect(await look(5)).toEqual({});
});

it('goes on following and alerting when the story that gave the thread its id is taken out', async () => {
  const [stray, strike, talks] = [await story('stray', 30), await story('strike', 20), await story('talks', 10)];
  await link(stray, strike);
  await link(stray, talks);
  await followSearch(desk.db, reader.person.id, { thread: talks });
  const alert = await reader.add({ thread: stray });
  await takeOutOfThread(desk, reviewer, stray);
  expect(await threadOf(stray)).toEqual([stray]);

  const deal = await story('deal', 1);
  await story('stray', 2, {}, 'two');
  expect(await reader.deliver(alert)).toEqual([]);
  await link(deal, talks);
  expect(subjectsOf(await reader.deliver(alert))).toEqual(['deal']);
  const [follow] = await followedSearches(desk.db, reader.person.id);
  expect(follow.label).toMatch(/^Thread: .* strike$/);
  expect(follow.articleIds).toEqual(idsOf((await getStory(desk.db, deal)).articles));

  await recordLook(desk.db, reader.person.id, follow.threadId);
  expect(await followedSearches(desk.db, reader.person.id)).toMatchObject([{ articleIds: [] }]);
});

it('keeps a thread whole when one of its stories is merged, or its first is erased', async () => {
  const [leak, probe, again] = [await story('leak', 30), await story('probe', 20), await story('inquiry', 19)];
  await link(leak, probe);
  await mergeStories(desk, reviewer, probe, again);
  expect(await threadOf(probe)).toEqual([leak, again]);

  await eraseArticle(desk, (await getStory(desk.db, leak)).lead.id, { userId: reviewer.id, reason: 'A test.' });
  expect(await threadOf(leak)).toEqual([again]);
  expect(await threadOf(leak, desk.visitorsDb)).toEqual([again]);
});

it('shows visitors only the public stories of a thread, under the id of one, after any edits', async () => {
  const open = [await story('alpha', 5), await story('beta', 4), await story('gamma', 3)];
  const all = [await story('delta', 7, FOR_MEMBERS, 'letter'), await story('zeta', 6, FOR_MEMBERS, 'letter'), ...open];
  const any = fc.constantFrom(...all);
  for (const [one, other] of fc.sample(fc.tuple(any, any), { seed: 1, numRuns: 30 })) {
    await (one === other ? takeOutOfThread(desk, reviewer, one) : link(one, other));
    const forMembers = await threadOf(one);
    expect(forMembers).toEqual(one === other ? [one] : expect.arrayContaining([one, other]));
    for (const id of open) {
      const seen = await threadPage(desk.visitorsDb, id, NO_MUTES);
      expect(idsOf(seen.stories)).toEqual((await threadOf(id)).filter((member) => open.includes(member)));
      expect(idsOf(seen.stories)).toContain(seen.id);
    }
  }
});

it('suggests stories in like words, however far apart, but none that is muted, threaded or hidden', async () => {
  const affair = (subject) => ({
    title: `Godwit Sanderling antitrust lawsuit ${subject}`,
    text: `Godwit Robotics and Sanderling Semiconductor are in court in Wilmington. ${madeUpWords(subject, 3)}.`,
  });
  const opened = await story('opens', 2000, affair('opens'));
  const appealed = await story('appealed', 1000, affair('appealed'));
  const settled = await story('settled', 500, { ...affair('settled'), ...FOR_MEMBERS }, 'letter');
  await story('aside', 1500, { text: `${madeUpWords('aside', 30)} Godwit.` });
  const suggested = async (db, mutes = NO_MUTES) => idsOf((await storyPage(db, opened, mutes)).related).sort();

  expect(await suggested(desk.db)).toEqual([appealed, settled]);
  expect(await suggested(desk.visitorsDb)).toEqual([appealed]);
  expect(await suggested(desk.db, { words: ['appealed'], sourceIds: [] })).toEqual([settled]);
  await link(settled, opened);
  expect(await suggested(desk.db)).toEqual([appealed]);
  expect((await storyPage(desk.visitorsDb, opened, NO_MUTES)).thread).toBeNull();
});

it('says that a follow is limited to one source, and alerts within that limit', async () => {
  await story('earlier', 1, {}, 'gazette');
  const source = await sourceIdOf(desk, 'gazette');
  await followSearch(desk.db, reader.person.id, { q: 'curlew', source });
  const alert = await reader.add({ query: 'curlew', source });
  expect(alert.label).toMatch(/^curlew, only from .*gazette/i);
  expect(await followedSearches(desk.db, reader.person.id)).toMatchObject([{ label: alert.label }]);
  await story('curlew inside', 1, {}, 'gazette');
  await story('curlew outside', 1);
  expect(subjectsOf(await reader.deliver(alert))).toEqual(['inside']);
});

it('leaves a headline with a muted word out of a story’s other reports', async () => {
  const { title } = lone('one', 'merger');
  const id = await story('merger', 0.3);
  await story('merger', 0.2, { title: `${title} crypto` }, 'two');
  await story('merger', 0.1, {}, 'three');
  await setMutedWords(desk.db, reader.person.id, 'crypto');
  const { stories } = await frontPage(desk.db, { id: reader.person.id, since: null }, {}, { size: 30, offset: 0 });
  expect(stories.find((one) => one.id === id)).toMatchObject({
    independentReports: 3,
    otherReports: [{ publisher: 'three' }],
  });
});
