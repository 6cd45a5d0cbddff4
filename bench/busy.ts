import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, fromNow, MINUTE, SECOND } from '@/lib/core/time';
import { DEFAULT_MODELS } from '@/tests/support/default-models';
import { startServer } from '@/tests/support/server';
import { generateArticle } from './support/generate';
import { describeTimes, load, memoryOf, report, timed, timesOf } from './support/measure';
import { storyOf } from './support/seed-store';

// The front page while the real model embeds long articles, and memory over a long import.
const LONG_ARTICLES = 600;
const ROUNDS = 3;
const PER_ROUND = 600;

const server = await startServer(DEFAULT_MODELS);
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

await importArticles(0, 1, 14).then(server.settle);
await sleep(MINUTE);
report('memory, a minute after the first start', `${memoryOf(server.child.pid)} MB`, '700 MB');
await server.api('GET', '/search?q=heron');
report('memory, idle with the embedding model alone', `${memoryOf(server.child.pid)} MB`, '800 MB');

await server.import([
  { url: 'https://first.example', title: 'Heron 2 released', text: 'Heron 2 has a context window of 256,000 tokens.' },
]);
while (Object.values((await server.api('GET', '/status')).models).includes('loading')) await sleep(SECOND);
report(
  'an answer, with the local models',
  describeTimes(
    await timesOf(() => server.api('POST', '/ask', { question: 'What is the context window of Heron 2?' }), 10),
  ),
);
report(
  'a checked sentence',
  describeTimes(
    await timesOf(() => server.api('POST', '/check', { text: 'Heron 2 can read 256,000 tokens at once.' }), 10),
  ),
);
report('memory, with every model at work', `${memoryOf(server.child.pid)} MB`, '1,800 MB');

await importArticles(0, LONG_ARTICLES, 80);
const times: number[] = [];
for (const until = Date.now() + 30 * SECOND; Date.now() < until; await sleep(100))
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
