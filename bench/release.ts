// Pages of this tree beside the last release, each on an embedded store with the same articles, and the upgrade.
import { sum } from 'es-toolkit';
import { DAY, fromNow, SECOND } from '@/lib/core/time';
import { type Desk, deskAt, lastRelease } from './support/desk-at';
import { generateArticle, lengthOf } from './support/generate';
import { compared, load, percentile, report, seconds, timed, timesOf } from './support/measure';
import { storyOf } from './support/seed-store';

const ARTICLES = 1200;
const READERS = 50;
const ROUNDS = 4;
const LOAD_TIME = 5 * SECOND;
// Visitors come from many addresses, since one would reach its rate limit.
const SETTINGS = { BROADSHEET_EMBEDDING_MODEL: 'none', BROADSHEET_TRUSTED_PROXIES: '127.0.0.1' };

async function pagesASecond(read: (turn: number) => Promise<unknown>): Promise<number> {
  let pages = 0;
  const until = Date.now() + LOAD_TIME;
  async function reader(): Promise<void> {
    while (Date.now() < until) await read((pages += 1));
  }
  const time = await timed(() => Promise.all(Array.from({ length: READERS }, reader)));
  return pages / (time / SECOND);
}

/** Gives one round of each measure. */
async function fill({ url, api, settle, signIn }: Desk) {
  const articles = Array.from({ length: ARTICLES }, (_, number) => ({
    url: `https://news${number % 40}.example/${number}`,
    publishedAt: fromNow((-number / 400) * DAY),
    visibility: 'public',
    ...generateArticle(number, storyOf(number), lengthOf(number)),
  }));
  await api('/articles', articles);
  await settle();
  const headers = { cookie: await signIn() };
  const { items: stories } = await api('/headlines');
  const pathOf = (turn: number) => ['/', `/stories/${stories[turn % stories.length].id}`, '/capabilities'][turn % 3];
  return {
    front: async () => percentile(await timesOf(() => load(url, { headers }), 60), 0.95),
    readers: () => pagesASecond((turn) => load(url + pathOf(turn), { headers })),
    visitors: () => pagesASecond((turn) => load(url, { headers: { 'x-forwarded-for': `192.0.2.${turn % 250}` } })),
  };
}

/** They take turns, so that a slow spell of the machine falls on both. */
async function inTurns(ours: () => Promise<number>, theirs: () => Promise<number>): Promise<[number, number]> {
  const rounds: { now: number; then: number }[] = [];
  for (let round = 0; round < ROUNDS; round += 1) rounds.push({ now: await ours(), then: await theirs() });
  return [sum(rounds.map(({ now }) => now)) / ROUNDS, sum(rounds.map(({ then }) => then)) / ROUNDS];
}

const present = await deskAt(process.cwd(), SETTINGS);
const released = await deskAt(lastRelease(), SETTINGS);

async function compare(): Promise<void> {
  const [now, then] = await Promise.all([fill(present), fill(released)]);
  report('front page p95, signed in', compared(...(await inTurns(now.front, then.front)), 'ms'));
  report('pages to 50 readers', compared(...(await inTurns(now.readers, then.readers)), 'a second'), '2 times');
  report('front pages to 50 visitors', compared(...(await inTurns(now.visitors, then.visitors)), 'a second'));
}

await present.whileServing(() => released.whileServing(compare));
const upgrade = await timed(() => released.whileServing(released.settle, process.cwd()));
report(`upgrading a store of ${ARTICLES} articles`, seconds(upgrade));
