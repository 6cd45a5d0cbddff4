import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { updateUser } from '@/lib/auth/users';
import { DAY, fromNow, HOUR } from '@/lib/core/time';
import { endOfLog } from '@/lib/events/events';
import { followedFeed, followedSearches, followSearch, markSearchSeen } from '@/lib/reading/followed-searches';
import { frontPage } from '@/lib/reading/front-page';
import { markedStories, markStories, recordVisit } from '@/lib/reading/marks';
import { mutedBy, setMutedWords, setSourceMuted } from '@/lib/reading/mutes';
import { updateSource } from '@/lib/sources/manage-sources';
import { eraseArticle } from '@/lib/upkeep/erase';
import { follow, page, prose } from '../support/crawling';
import { signedIn, useDesk } from '../support/desk';
import { startSite } from '../support/site';
import { hoursAgo, lone } from '../support/stories';

const desk = useDesk();
let reader;
const front = async (person, query = {}) =>
  frontPage(
    desk.db,
    person && { id: person.id, since: await recordVisit(desk.db, person.id) },
    { view: 'list', ...query },
    { size: 10, offset: 0 },
  );
const subjects = ({ stories }) => stories.map(({ title }) => title.split(' ').slice(5).join(' '));
const sourceOf = async (name) => (await desk.db.source.findFirstOrThrow({ where: { publisher: { name } } })).id;

beforeAll(async () => {
  reader = await signedIn(desk, 'reader');
  await desk.import([
    ...Array.from({ length: 20 }, (_, n) =>
      lone('busy', `item${'x'.repeat(n)}`, { publishedAt: hoursAgo(1 + n / 100) }),
    ),
    lone('busy', 'shared', { publishedAt: hoursAgo(40) }),
    lone('other', 'shared', { publishedAt: hoursAgo(40) }),
    lone('rare', 'Crypto miners', { publishedAt: hoursAgo(50) }),
    lone('rare', 'last week', { publishedAt: hoursAgo(150) }),
  ]);
});

it("folds a busy publisher's uncovered stories, so that a rare one's is on the first page", async () => {
  const page = await front(null);
  expect(subjects(page).slice(-2)).toEqual(['shared', 'Crypto miners']);
  expect(page.moreFrom).toMatchObject([{ publisher: 'busy', count: 15 }]);
  expect(await front(null, { publisher: page.moreFrom[0].publisherId })).toMatchObject({ more: true, moreFrom: [] });
});

it('shows a past day, and one topic', async () => {
  expect(subjects(await front(null, { at: fromNow(-5 * DAY) }))).toEqual(['last week']);
  await updateSource(desk, await sourceOf('rare'), { topic: 'Money' });
  const page = await front(null, { topic: 'Money' });
  expect([page.topics, subjects(page)]).toEqual([['Money'], ['Crypto miners']]);
});

it('mutes words and sources for one person alone, and keeps a story that another source has', async () => {
  await setMutedWords(desk.db, reader.id, '\ufeff CRYPTO miner \r\n\r\n');
  await setSourceMuted(desk.db, reader.id, await sourceOf('busy'), true);
  const page = await front(reader);
  expect([subjects(page), page.muted, page.stories[0].lead.publisher]).toEqual([['shared'], 21, 'other']);
  expect(subjects(await front(null))).toContain('Crypto miners');
  await setSourceMuted(desk.db, reader.id, await sourceOf('busy'), false);
});

it.each([
  ['AI', 'She said so', false],
  ['gpt 5', 'GPT-5 is out', true],
  ['GPT-5', 'GPT-50 is out', false],
  ['C++', 'A C compiler', false],
  ['GPT-4', 'GPT-4o is out', false],
  ['GPT-4', 'GPT-4.5 is out', false],
  ['new', 'The news', false],
  ['policy', 'Three policies', true],
  ['GPU', 'More GPUs', true],
  ['模型', '新的语言模型发布', true],
  ['!!', 'Anything', false],
])('muting %j hides %j: %s', (word, title, hidden) => {
  expect(mutedBy([word])(title)).toBe(hidden);
});

it('marks what has come since the last visit, for the whole of the next', async () => {
  await recordVisit(desk.db, reader.id, fromNow(HOUR));
  await desk.import([lone('rare', 'overnight')]);
  await recordVisit(desk.db, reader.id, fromNow(8 * HOUR));
  await recordVisit(desk.db, reader.id, fromNow(8.2 * HOUR));
  expect(subjects(await front(reader, { show: 'new' }))).toEqual(['overnight']);
});

it('keeps read and saved apart', async () => {
  const [{ id }] = (await front(reader)).stories;
  await markStories(desk.db, reader.id, [id, 'unknown'], { saved: true });
  await markStories(desk.db, reader.id, [id], { read: true });
  expect((await front(reader)).stories[0]).toMatchObject({ read: true, saved: true });
  expect((await front(reader, { show: 'unread' })).stories.map((story) => story.id)).not.toContain(id);
  expect(await markedStories(desk.db, reader.id, 'saved', { limit: 5, offset: 0 })).toMatchObject([{ id }]);
});

it('counts the matches of a followed search that came after it was last seen', async () => {
  const counts = async () => (await followedSearches(desk.db, reader.id)).map(({ articleIds }) => articleIds.length);
  await desk.import([lone('rare', 'old open weights')]);
  await followSearch(desk.db, reader.id, { q: '"open weights" -rumour' });
  await desk.import(
    ['open weights', 'weights left open', 'open weights rumour'].map((subject) => lone('rare', subject)),
  );
  expect(await counts()).toEqual([1]);
  await markSearchSeen(desk.db, reader.id, (await followedSearches(desk.db, reader.id))[0].id);
  expect(await counts()).toEqual([0]);
});

it('shows each change of a watched page as new and unread, with its diff', async () => {
  const site = await startSite();
  onTestFinished(site.close);
  const publish = (price) =>
    site.put(
      '/prices',
      page(`${prose('its plans')}<p>A seat costs ${price} a month.</p>${prose('its terms')}`, 'Prices'),
    );
  const watched = await follow(desk, publish('$20'), { format: 'page', weight: 50 });
  await watched.crawl();
  await markStories(desk.db, reader.id, [(await front(reader)).stories[0].id], { read: true });
  await desk.db.user.update({
    where: { id: reader.id },
    data: { lastSeenAt: new Date(), lastVisitEvent: await endOfLog(desk.db) },
  });

  publish('$35');
  await watched.crawl();
  const [{ change, read }, ...others] = (await front(reader, { show: 'new' })).stories;
  expect([read, others]).toEqual([false, []]);
  expect(change.slice(0, 3)).toEqual([
    { kind: 'same', text: 'A seat costs ' },
    { kind: 'removed', text: '$20' },
    { kind: 'added', text: '$35' },
  ]);
});

it('lays out each story once, with guides kept out of the top', async () => {
  await desk.import([lone('rare', 'guide', { title: 'How to tune a heron' })]);
  // Over made-up words the weights lean to a guide, but are not sure enough to set it apart.
  const where = { title: 'How to tune a heron', section: 'guide' };
  await desk.db.article.updateMany({ where, data: { sectionChances: { guide: 1 } } });
  const { top, sections } = (await front(null, { view: undefined })).layout;
  const ids = [...top, ...sections.flatMap(({ stories }) => stories)].map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(sections.find(({ name }) => name === 'guide').stories).toMatchObject([{ title: 'How to tune a heron' }]);
});

it('forgets an erased story at once, although the page is kept between readers', async () => {
  const [first] = (await front(null)).stories;
  await eraseArticle(desk, first.lead.id, { reason: 'asked', userId: null });
  expect((await front(null)).stories.map(({ lead }) => lead.id)).not.toContain(first.lead.id);
});

it("gives a followed search's matches to the holder of its key, until its owner is disabled", async () => {
  const [{ feedKey }] = await followedSearches(desk.db, reader.id);
  expect((await followedFeed(desk.db, feedKey)).articles.length).toBeGreaterThan(0);
  await updateUser(desk, reader.id, { disabled: true });
  await expect(followedFeed(desk.db, feedKey)).rejects.toThrow('no such feed');
});
