// Crawling 200 feeds until every entry is on the front page, against a bare fetch, parse and INSERT of the same feeds.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseFeed } from 'feedsmith';
import pLimit from 'p-limit';
import { loadSettings } from '@/lib/core/settings';
import { fromNow, HOUR, SECOND } from '@/lib/core/time';
import { countPendingJobs } from '@/lib/queue/job-table';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { followSources } from '@/lib/upkeep/intake';
import { startServer } from '@/tests/support/server';
import { rss, startSite } from '@/tests/support/site';
import { generateArticle } from './support/generate';
import { load, memoryOf, report, timed } from './support/measure';
import { storyOf } from './support/seed-store';

const [FEEDS, ENTRIES, AT_ONCE] = [200, 25, 16];
const TOTAL = FEEDS * ENTRIES;

const sites = await Promise.all(Array.from({ length: FEEDS }, startSite));
const urls = sites.map((site, feed) => {
  const entries = Array.from({ length: ENTRIES }, (_, entry) => {
    const number = entry * FEEDS + feed;
    const { title, text } = generateArticle(number, storyOf(number), 14);
    return {
      title,
      link: `${site.url}/${entry}`,
      date: fromNow(-2 * entry * HOUR),
      content: `<p>${text.replace(/((?:[^.]+\.){3})/g, '$1</p><p>')}</p>`,
    };
  });
  return site.put('/feed.xml', rss(entries));
});

const server = await startServer({ BROADSHEET_EMBEDDING_MODEL: process.env.BROADSHEET_EMBEDDING_MODEL ?? '' });
await server.import([
  {
    url: 'https://first.example',
    title: 'This clears the sample edition',
    text: 'It is not counted.',
    publishedAt: '2020-01-01',
  },
]);
const runtime = await createRuntime(loadSettings(server.env, ''), 'command');
const { pool } = runtime.database;

await pool.query('CREATE TABLE bare (url text PRIMARY KEY, title text, content text)');
const bare = await timed(() =>
  pLimit(AT_ONCE).map(urls, async (url) => {
    for (const { link, title, content } of parseFeed(await load(url)).feed.items)
      await pool.query('INSERT INTO bare VALUES ($1, $2, $3)', [link, title, content.encoded]);
  }),
);
await pool.query('DROP TABLE bare');

const began = performance.now();
await followSources(
  runtime,
  urls.map((url, index) => ({ url, publisher: `Publisher ${index}` })),
);
const tenths = [0];
let placed = 0;
while (placed < TOTAL) {
  await sleep(200);
  const [counts] = (
    await pool.query('SELECT count(*)::int - 1 AS stored, count(story_id)::int - 1 AS placed FROM articles')
  ).rows;
  while (counts.stored >= (tenths.length * TOTAL) / 10) tenths.push(performance.now() - began);
  placed = counts.placed;
}
const ours = performance.now() - began;
while ((await countPendingJobs(runtime.db, ['stories', 'index'])) > 0) await sleep(250);

const seconds = (time: number): string => (time / SECOND).toFixed(1);
report('bare fetch, parse and INSERT', `${seconds(bare)} s`);
report('until all are on the front page', `${seconds(ours)} s, ${(ours / bare).toFixed(1)} times bare`);
report('until all can be found by keyword', `${seconds(performance.now() - began)} s`);
report(
  'storing each tenth',
  tenths
    .slice(1)
    .map((time, index) => seconds(time - tenths[index]))
    .join(' '),
);
report('memory', `${memoryOf(server.child.pid)} MB`);
await runtime.close();
await Promise.all([server, ...sites].map((each) => each.close()));
