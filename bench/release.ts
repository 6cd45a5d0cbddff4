// This tree beside the last release, each on an embedded store with the same articles. BENCH_RELEASE may name a built checkout of it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, fromNow, SECOND } from '@/lib/core/time';
import { freePort } from '../scripts/postgres.js';
import { buildCheckout } from '../scripts/record-release/checkout.js';
import { productAt } from '../scripts/record-release/product.js';
import { generateArticle, generateQuery, lengthOf } from './support/generate';
import { load, percentile, report, seconds, timed, timesOf } from './support/measure';
import { storyOf } from './support/seed-store';

const RELEASE = '073802f';
const [ARTICLES, ROUNDS, LOAD_TIME] = [1200, 5, 15 * SECOND];
const [email, password] = ['bench@example.org', 'a long bench passphrase'];
const scratch = mkdtempSync(join(tmpdir(), 'broadsheet-bench-'));

async function signIn(url: string): Promise<string> {
  const cookiesOf = ({ headers }: Response): string =>
    headers
      .getSetCookie()
      .map((cookie) => cookie.replace(/;.*/, ''))
      .join('; ');
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const body = new URLSearchParams({ ...(await csrf.json()), email, password });
  return cookiesOf(
    await fetch(`${url}/api/auth/callback/credentials`, {
      method: 'POST',
      body,
      headers: { cookie: cookiesOf(csrf) },
      redirect: 'manual',
    }),
  );
}

/** Pages a second to 50 readers, beside `askers` who ask without a pause. */
async function crowd(
  read: (turn: number) => Promise<unknown>,
  answer: (turn: number) => Promise<unknown>,
  askers: number,
): Promise<number> {
  let [pages, answers] = [0, 0];
  const until = Date.now() + LOAD_TIME;
  const repeat = async (work: () => Promise<unknown>): Promise<void> => {
    while (Date.now() < until) await work();
  };
  const time = await timed(() =>
    Promise.all([
      ...Array.from({ length: 50 }, () => repeat(() => read((pages += 1)))),
      ...Array.from({ length: askers }, () => repeat(() => answer((answers += 1)))),
    ]),
  );
  return pages / (time / SECOND);
}

interface Served {
  front: () => Promise<unknown>;
  readers: () => Promise<number>;
  visitors: () => Promise<number>;
}

/** Fills a new store and serves it during `work`. Gives the upgrade: this tree on that store, until it has nothing left to do. */
async function serve(checkout: string, work: (served: Served) => Promise<unknown>): Promise<() => Promise<void>> {
  const env = {
    BROADSHEET_DATA_DIR: mkdtempSync(join(scratch, 'store-')),
    BROADSHEET_CRAWL_HOSTS: '127.0.0.1',
    BROADSHEET_EMBEDDING_MODEL: 'none',
    PORT: String(await freePort()),
  };
  const [product, url] = [productAt(checkout, env), `http://127.0.0.1:${env.PORT}`];
  await product.run(['user', 'create', email, '--role', 'admin'], password);
  const authorization = `Bearer ${await product.run(['token', 'create', email])}`;
  const api = async (path: string, body?: unknown) =>
    JSON.parse(
      await load(`${url}/api/v1${path}`, {
        method: body ? 'POST' : 'GET',
        body: JSON.stringify(body),
        headers: { authorization },
      }),
    );
  async function settle(): Promise<void> {
    while ((await api('/status')).pendingJobs > 0) await sleep(500);
  }
  await product.whileServing({}, async () => {
    await api(
      '/articles',
      Array.from({ length: ARTICLES }, (_, number) => ({
        url: `https://news${number % 40}.example/${number}`,
        publishedAt: fromNow((-number / 400) * DAY),
        ...generateArticle(number, storyOf(number), lengthOf(number)),
      })),
    );
    await settle();
    const headers = { cookie: await signIn(url) };
    const { items: stories } = await api('/headlines');
    const pages = (turn: number) =>
      load(url + ['/', `/stories/${stories[turn % stories.length].id}`, '/capabilities'][turn % 3], { headers });
    const answer = (turn: number) => api('/ask', { question: generateQuery(storyOf((turn * 7919) % ARTICLES)) });
    await work({
      front: () => load(url, { headers }),
      readers: () => crowd(pages, answer, 10),
      visitors: () => crowd(() => load(url), answer, 0),
    });
  });
  return () => productAt(process.cwd(), env).whileServing({}, settle);
}

const compared = (now: number, then: number, unit: string): string =>
  `${now.toFixed(0)} against ${then.toFixed(0)} ${unit}: ${(now / then).toFixed(2)} times`;

async function compare(now: Served, then: Served): Promise<void> {
  // They take turns, so that a slow spell of the machine falls on both.
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    ours.push(...(await timesOf(now.front)));
    theirs.push(...(await timesOf(then.front)));
  }
  report('front page median, signed in', compared(percentile(ours, 0.5), percentile(theirs, 0.5), 'ms'));
  report('front page p95, signed in', compared(percentile(ours, 0.95), percentile(theirs, 0.95), 'ms'), '0.5 times');
  report(
    'pages to 50 readers, beside 10 answers',
    compared(await now.readers(), await then.readers(), 'a second'),
    '3 times',
  );
  report('front pages to 50 visitors', compared(await now.visitors(), await then.visitors(), 'a second'), '10 times');
}

const release = process.env.BENCH_RELEASE ?? buildCheckout(RELEASE, join(scratch, RELEASE));
const upgrade = await serve(release, (then) => serve(process.cwd(), (now) => compare(now, then)));
report(`upgrading a store of ${ARTICLES} articles`, seconds(await timed(upgrade)));
rmSync(scratch, { recursive: true });
