import { afterAll, beforeAll, expect, it } from 'vitest';
import { startWorkers } from '@/cli/jobs';
import { createLocalModels } from '@/lib/models/local-models';
import { countPendingJobs } from '@/lib/queue/job-table';
import { startWorker } from '@/lib/queue/start-worker';
import { catchUpVectors, EMBED_JOB } from '@/lib/search/embed-passages';
import { indexProgress } from '@/lib/search/index-progress';
import { createEmbedder } from '@/lib/search/create-embedder';
import { searchPassages, searchQuery } from '@/lib/search/search-passages';
import { useDesk } from '../support/desk';
import { embeddingOf, startModel } from '../support/model';

let model;
let isDown = false;

// The second model has other dimensions, and knows that an automobile is a car.
const vectorOf = (text) =>
  model.calls.at(-1).body.model === 'first' ? embeddingOf(text) : [/car|automobile/.test(text) ? 9 : -9, 1, 1];

beforeAll(async () => {
  model = await startModel(
    () => 500,
    (texts) => (isDown ? [] : texts.map((text, index) => ({ index, embedding: vectorOf(text) }))),
  );
});
afterAll(() => model.close());

const desk = useDesk(() => ({ OPENAI_BASE_URL: model.url, BROADSHEET_EMBEDDING_MODEL: 'openai:first' }), {
  workers: false,
});

function using(name) {
  const settings = { ...desk.settings, BROADSHEET_EMBEDDING_MODEL: name };
  return { ...desk, embedder: createEmbedder(settings, desk.guard, createLocalModels(settings, desk.log)) };
}
const find = async (context, q) =>
  (await searchPassages(context, searchQuery.parse({ q }))).items.map(({ article }) => article.title);

async function working(context, start) {
  const stop = startWorkers(context, ['stories', 'index', 'names', 'log', 'embed', 'upkeep']);
  await start().then(desk.settle).finally(stop);
}

beforeAll(() =>
  working(using('openai:first'), () =>
    desk.import([
      { url: 'https://news.example/1', title: 'Driving', text: 'The car steers itself.' },
      { url: 'https://news.example/2', title: 'Gardening', text: 'The robot prunes roses.' },
    ]),
  ),
);

it('searches on while a new model catches up, then drops the old vectors', async () => {
  const second = using('openai:second');
  expect(await indexProgress(using('openai:first'))).toEqual({ passages: 2, embedded: 2 });
  expect(await indexProgress(second)).toEqual({ passages: 2, embedded: 0 });
  expect([await find(second, 'roses'), await find(second, 'automobile')]).toEqual([['Gardening'], []]);

  await working(second, () => catchUpVectors(second));
  expect(await find(second, 'automobile')).toEqual(['Driving']);

  await catchUpVectors(second);
  expect(await desk.db.passageVector.findMany({ select: { model: true }, distinct: 'model' })).toEqual([
    { model: 'openai:second' },
  ]);
});

it('embeds every opening before the rest of any article, and the newest first', async () => {
  const context = using('openai:second');
  const days = Array.from({ length: 40 }, (_, day) => day);
  const stop = startWorkers(context, ['stories', 'index']);
  await desk.import(
    days.map((day) => ({
      url: `https://long.example/${day}`,
      title: `Day ${day}`,
      publishedAt: new Date(Date.UTC(2025, 0, 1 + day)),
      text: `Opening ${day}. ${'The lathe turns. '.repeat(100)}`,
    })),
  );
  await expect.poll(() => countPendingJobs(desk.db, ['stories', 'index']), { timeout: 100_000 }).toBe(0);
  await stop();
  const earlier = model.calls.length;
  const stopEmbedding = startWorker(context, 'embed', { ...EMBED_JOB, concurrency: 1 });
  await expect.poll(() => countPendingJobs(desk.db, ['embed']), { timeout: 100_000 }).toBe(0);
  await stopEmbedding();

  const texts = model.calls.slice(earlier).flatMap(({ body }) => body.input);
  const openings = texts.slice(0, days.length).map((text) => Number(/Opening (\d+)/.exec(text)?.[1]));
  expect(openings.toSorted((a, b) => a - b)).toEqual(days);
  expect(openings.indexOf(39)).toBeLessThan(openings.indexOf(0));
  expect(texts).toHaveLength(80);
  expect(await indexProgress(context)).toEqual({ passages: 82, embedded: 82 });
});

it('searches by keywords when the endpoint fails, and stops waiting on it', async () => {
  const context = using('openai:second');
  isDown = true;
  expect(await find(context, 'roses')).toEqual(['Gardening']);
  expect(context.embedder.state().status).toBe('unavailable');
  const calls = model.calls.length;
  expect(await find(context, 'steers')).toEqual(['Driving']);
  expect(model.calls).toHaveLength(calls);
});

it('searches by keywords when a local model cannot be loaded, and says why', async () => {
  const context = using(`${desk.env.BROADSHEET_DATA_DIR}/no-model`);
  expect(await context.embedder.load()).toBe(false);
  expect(context.embedder.state()).toEqual({ status: 'unavailable', reason: expect.stringMatching(/tokenizer\.json/) });
  expect(await find(context, 'roses')).toEqual(['Gardening']);
});
