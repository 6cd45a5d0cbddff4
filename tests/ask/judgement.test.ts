import { describe, expect, it } from 'vitest';
import { ask } from '@/lib/ask/ask';
import { DEFAULT_MODELS } from '../support/default-models';
import { OPERATOR, useDesk } from '../support/desk';
import { needModels } from '../support/local-models';
import { textOf } from './asking';
import { ARTICLES, CASES, KNOWN_MISSES } from './judgement-cases';

async function outcomeOf(desk, { questions, wanted, unwanted }) {
  let answer;
  for (const question of questions) answer = await ask(desk, { question, after: answer?.id }, OPERATOR);
  if (answer.status === 'not_covered') return wanted ? 'missed' : 'right';
  const text = textOf(answer);
  return wanted && text.includes(wanted) && !(unwanted && text.includes(unwanted)) ? 'right' : 'wrong';
}

describe.each([
  ['by words alone', {}, []],
  [
    'with the local models',
    { ...DEFAULT_MODELS, BROADSHEET_ENTAILMENT_MODEL: 'none' },
    ['embedding', 'reranking', 'reading'],
  ],
])('%s', (how, settings, tasks) => {
  const desk = useDesk(settings);
  needModels(desk, ...tasks);

  it('fails exactly the known misses', async () => {
    await desk.import(ARTICLES);
    const faults = {};
    for (const one of CASES) {
      const outcome = await outcomeOf(desk, one);
      if (outcome !== 'right') faults[one.questions.join(' / ')] = outcome;
    }
    expect(faults).toEqual(KNOWN_MISSES[how]);
  });
});
