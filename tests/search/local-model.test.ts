import { expect, it } from 'vitest';
import { ask } from '@/lib/ask/ask';
import { loadSampleEdition } from '@/lib/ingest/load-sample';
import { searchPassages, searchQuery } from '@/lib/search/search-passages';
import { textOf } from '../ask/asking';
import { OPERATOR, useDesk } from '../support/desk';

const { HF_ENDPOINT, HTTPS_PROXY, NO_PROXY, BROADSHEET_MODEL_CACHE, REQUIRE_ALL_TESTS } = process.env;
const desk = useDesk({ BROADSHEET_EMBEDDING_MODEL: '', HF_ENDPOINT, HTTPS_PROXY, NO_PROXY, BROADSHEET_MODEL_CACHE });

it('finds, answers and refuses by meaning with the default model', { timeout: 300_000 }, async ({ skip }) => {
  if (!(await desk.embedder.load())) {
    const { model } = desk.embedder;
    const message = `The embedding model could not be loaded. ${desk.embedder.state().reason}
To get it, run the tests once where huggingface.co can be reached, or put the files of ${model} in ${desk.settings.BROADSHEET_MODEL_CACHE}/${model}.`;
    if (REQUIRE_ALL_TESTS === '1') throw new Error(message);
    console.warn(`SKIPPED: ${message}`);
    skip();
  }
  await loadSampleEdition(desk).then(desk.settle);

  const [found] = (await searchPassages(desk, searchQuery.parse({ q: 'doctors and radiology' }))).items;
  expect(found.article.title).toMatch(/Radiographers/);
  expect(found.matched).toEqual([]);

  const answerTo = (question) => ask(desk, { question }, OPERATOR);
  expect(textOf(await answerTo('How much energy does a chatbot reply use?'))).toContain('0.4 watt-hours');
  expect((await answerTo('What is the best way to train a dog?')).status).toBe('not_covered');
});
