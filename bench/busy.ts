import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, fromNow, MINUTE } from '@/lib/core/time';
import { startServer } from '@/tests/support/server';
import { generateArticle } from './support/generate';
import { describeTimes, load, memoryOf, report, timed } from './support/measure';
import { storyOf } from './support/seed-store';

// The front page while the real model embeds long articles, and memory over a long import.
const [LONG_ARTICLES, ROUNDS, PER_ROUND] = [600, 10, 600];

const server = await startServer({ BROADSHEET_EMBEDDING_MODEL: '' });
const importArticles = (from: number, count: number, sentences: number): Promise<unknown> =>
  server.api(
    'POST',
    '/articles',
    Array.from({ length: count }, (_, index) => {
      const number = from + index;
      return {
        url: `https://news${number % 40}.example/${number}`,
        publishedAt: fromNow((-number / 400) * DAY),
        ...generateArticle(number, storyOf(number), sentences),
      };
    }),
  );

await server.settle();
const { embeddings } = await server.api('GET', '/status');
if (embeddings !== 'ready') throw new Error(`The embedding model is ${embeddings}.`);

await importArticles(0, LONG_ARTICLES, 80);
const times: number[] = [];
for (const until = Date.now() + MINUTE; Date.now() < until; await sleep(100))
  times.push(await timed(() => load(server.url)));
if ((await server.api('GET', '/status')).pendingJobs === 0)
  throw new Error('The embedding ended before the measurement did.');
report('front page while 600 long articles are embedded', describeTimes(times));

const memory: number[] = [];
for (let round = 0; round < ROUNDS; round += 1) {
  await importArticles(LONG_ARTICLES + round * PER_ROUND, PER_ROUND, 14);
  memory.push(memoryOf(server.child.pid));
}
report(`MB after each ${PER_ROUND} more articles`, memory.join(' '));
await server.close();
