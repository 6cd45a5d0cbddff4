// Crawling 200 feeds against a bare fetch, parse and INSERT of the same; then a new article among hanging feeds.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseFeed } from 'feedsmith';
import pLimit from 'p-limit';
import { loadSettings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { followSources } from '@/lib/upkeep/intake';
import { startServer } from '@/tests/support/server';
import { prose } from '../tests/support/crawling';
import { rss, serve, startSite } from '../tests/support/site';
import { startFeeds, timeCrawl } from './support/feeds';
import { load, memoryOf, report, seconds, timed } from './support/measure';

const AT_ONCE = 16;
const HANGING = 40;

const feeds = await startFeeds();
const server = await startServer({ BROADSHEET_EMBEDDING_MODEL: 'none' });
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
  pLimit(AT_ONCE).map(feeds.urls, async (url) => {
    for (const { link, title, content } of parseFeed(await load(url)).feed.items)
      await pool.query('INSERT INTO bare VALUES ($1, $2, $3)', [link, title, content.encoded]);
  }),
);
await pool.query('DROP TABLE bare');

const { readable, searchable } = await timeCrawl(runtime, feeds.urls);
report('bare fetch, parse and INSERT', seconds(bare));
report(
  'until all are on the front page',
  `${seconds(readable)}, ${(readable / bare).toFixed(1)} times bare`,
  '7 times',
);
report('until all can be found by keyword', seconds(searchable));
await server.settle();

const [site, ...hanging] = await Promise.all([startSite(), ...Array.from({ length: HANGING }, () => serve(() => {}))]);
await followSources(
  runtime,
  hanging.map(({ url }) => ({ url })),
);
await sleep(3 * SECOND);
const found = await timed(async () => {
  await server.api('POST', '/sources', {
    url: site.put('/feed', rss([{ title: 'Quillwort', link: `${site.url}/1`, content: prose('quillwort') }])),
    fullText: false,
  });
  while ((await server.api('GET', '/search?q=quillwort')).items.length === 0) await sleep(100);
});
report(`a new article is found while ${HANGING} feeds hang`, seconds(found), '5 s');

report('memory', `${memoryOf(server.child.pid)} MB`);

await runtime.close();
await Promise.all([server, feeds, site, ...hanging].map((each) => each.close()));
