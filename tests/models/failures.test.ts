import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { requireKnownAnswers } from '@/lib/models/known-answers';
import { scoreAll } from '@/lib/models/score-all';
import { EVERYDAY_TASKS } from '@/lib/models/tasks';
import { useModels } from '../support/local-models';
import { scriptedModels } from './scripted-models';

const rerank = (models, ...inputs) => scoreAll(models, 'reranking', inputs, 'person');

it('gives the score of a second try after one crash', async () => {
  const { models, folder } = scriptedModels();
  expect(await rerank(models, ['crash once', join(folder, 'mark')])).toEqual({
    status: 'scored',
    outputs: [expect.any(Number)],
  });
});

it('tells a model that failed from one that is off, and gives no partial scores', async () => {
  const { models } = scriptedModels();
  await expect(models.run('reranking', ['crash'], 'person')).rejects.toMatchObject({ code: 'local_model_failed' });
  expect(await rerank(models, ['work'], ['crash'])).toEqual({ status: 'failed' });
  expect(await scoreAll(models, 'reading', [['work']], 'person')).toEqual({ status: 'off' });
  expect((await rerank(models, ['work'])).status).toBe('scored');
});

it('still says "failed" while a model that keeps crashing is rested', async () => {
  const { models } = scriptedModels();
  for (let round = 0; round < 3; round += 1) await rerank(models, ['crash']);
  expect(models.state('reranking').status).toBe('unavailable');
  expect(await rerank(models, ['work'])).toEqual({ status: 'failed' });
});

it('says "failed" of a model that will not load', async () => {
  expect(await rerank(scriptedModels().models, ['refuse'])).toEqual({ status: 'failed' });
});

it.each([
  ['embedding', [1, 2, 3]],
  ['reranking', 4],
  ['reranking', NaN],
  ['entailment', { entails: 1 / 3, contradicts: 1 / 3 }],
  ['entailment', { entails: 0.99, contradicts: 0 }],
  ['reading', { span: 'Monday', margin: 1 }],
])('refuses a model for %s that always gives %j', async (task, output) => {
  await expect(requireKnownAnswers(task, async () => output)).rejects.toThrow('wrong result');
});

describe('the default models', () => {
  const models = useModels(...EVERYDAY_TASKS);

  it.each(EVERYDAY_TASKS)('get the known pair of %s right', async (task) => {
    const input = task === 'embedding' ? ['A text.'] : ['A text.', 'Another.'];
    await models.run(task, input, 'person');
    expect(models.state(task)).toEqual({ status: 'ready' });
  });
});
