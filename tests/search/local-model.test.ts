import { expect, it } from 'vitest';
import { ask } from '@/lib/ask/ask';
import { loadSampleEdition } from '@/lib/ingest/load-sample';
import { EVERYDAY_TASKS } from '@/lib/models/tasks';
import { searchPassages, searchQuery } from '@/lib/search/search-passages';
import { textOf } from '../ask/asking';
import { DEFAULT_MODELS } from '../support/default-models';
import { OPERATOR, useDesk } from '../support/desk';
import { needModels } from '../support/local-models';

const desk = useDesk(DEFAULT_MODELS);
needModels(desk, ...EVERYDAY_TASKS);

it('finds, answers and refuses by meaning with the default models', { timeout: 300_000 }, async () => {
  await loadSampleEdition(desk).then(desk.settle);

  const [found] = (await searchPassages(desk, searchQuery.parse({ q: 'doctors and radiology' }))).items;
  expect(found.article.title).toMatch(/Radiographers/);
  expect(found.matched).toEqual([]);

  const answerTo = (question) => ask(desk, { question }, OPERATOR);
  expect(textOf(await answerTo('How much energy does a chatbot reply use?'))).toContain('0.4 watt-hours');
  expect((await answerTo('What is the best way to train a dog?')).status).toBe('not_covered');
});
