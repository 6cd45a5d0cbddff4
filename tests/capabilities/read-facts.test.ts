import { difference, uniq } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dropContradicted } from '@/lib/capabilities/drop-contradicted';
import { judgePairings, MAX_CALLS_PER_ARTICLE } from '@/lib/capabilities/judge-pairings';
import { mayStateFacts } from '@/lib/capabilities/may-state-facts';
import { readFacts } from '@/lib/capabilities/read-facts';
import { readClaims } from '@/lib/capabilities/rules/read-claims';
import { factsAmong } from '@/lib/capabilities/validate-claim';
import { useModels } from '../support/local-models';
import KNOWN_MISSES from './known-misses.json';
import { CASES } from './reading-cases';

const MODEL_OFF = { prepare: async () => false };

/** The facts that a text yields, each as "model: field (qualifier) value". */
async function factsIn(models, text: string, title = 'News', deskNames: string[] = []): Promise<string[]> {
  const article = { title, text };
  if (!mayStateFacts(article)) return [];
  const { listed, pairings } = readFacts(article, deskNames);
  const facts = [...listed, ...(await judgePairings(models, pairings))];
  return uniq(
    facts.map(({ model, field, qualifier, value }) => `${model}: ${field} ${qualifier && `(${qualifier}) `}${value}`),
  ).sort();
}

/** For each case that is not read as it should be, the facts that are not found and those that are wrong. */
async function missesWith(models) {
  const misses = {};
  for (const [behaviour, text, expected] of CASES) {
    const found = await factsIn(models, text);
    const faults = [
      ...difference(expected, found).map((fact) => `not found: ${fact}`),
      ...difference(found, expected).map((fact) => `wrong: ${fact}`),
    ];
    if (faults.length > 0) misses[behaviour] = faults;
  }
  return misses;
}

/** An entailment model that gives every claim this chance, and keeps what it was asked. */
function entailing(entails: number) {
  const asked = [];
  const run = async (_task, input) => {
    asked.push(input);
    return { entails, contradicts: 0 };
  };
  return { asked, prepare: async () => true, run };
}

describe('with the entailment model', () => {
  const models = useModels('entailment');

  it('reads every case but the known misses', async () => {
    expect(await missesWith(models)).toEqual(KNOWN_MISSES.withEntailment);
  });

  async function keptOf(quote: string, claim, opening = '') {
    const article = { title: 'A week of launches', text: opening + quote };
    const facts = factsAmong([{ model: 'Heron 2', qualifier: '', quote, ...claim }], article);
    expect(facts).toHaveLength(1);
    return dropContradicted(models, facts, article);
  }

  it('keeps a chat model’s score on an unknown benchmark, though its quote is far from the name', async () => {
    const opening = `Heron 2 is out. ${'The lab goes on at length. '.repeat(20)}`;
    const claim = { field: 'benchmark', qualifier: 'Pond Wading', value: '61.2' };
    expect(await keptOf('On Pond Wading the result is 61.2.', claim, opening)).toMatchObject([{ value: 61.2 }]);
  });

  it('drops a chat model’s fact that its quote contradicts', async () => {
    const claim = { field: 'context_window', value: '1M' };
    expect(await keptOf('Heron 2 does not have a context window of 1M tokens.', claim)).toEqual([]);
  });
});

it('reads every case but the known misses with the entailment model off', async () => {
  expect(await missesWith(MODEL_OFF)).toEqual(KNOWN_MISSES.withoutEntailment);
});

it('proposes nothing that the entailment model is unsure of, or would give to either of two models', async () => {
  const sentence = 'Heron 2 has 8B parameters.';
  expect(await factsIn(entailing(0.99), sentence)).toEqual(['Heron 2: parameters 8000000000']);
  expect(await factsIn(entailing(0.8), sentence)).toEqual([]);
  expect(await factsIn(entailing(0.99), 'Heron 2 beats Osprey 4 with 8B parameters.')).toEqual([]);
});

it('asks once about a fact that is repeated, and only so often about one article', async () => {
  const repeated = entailing(0.99);
  await factsIn(repeated, 'Heron 2 has 8B parameters. Yes, Heron 2 has 8 billion parameters.');
  expect(repeated.asked).toHaveLength(1);

  const flooded = entailing(0.5);
  await factsIn(flooded, Array.from({ length: 90 }, (_, n) => `Heron 2 has ${n + 1}B parameters.`).join(' '));
  expect(flooded.asked).toHaveLength(MAX_CALLS_PER_ARTICLE);
});

it('reads a name with no version once the desk knows it for a model’s', async () => {
  const text = 'Heron Grand has a context window of 32K tokens.';
  expect(await factsIn(MODEL_OFF, text)).toEqual([]);
  expect(await factsIn(MODEL_OFF, text, 'News', ['Heron Grand'])).toEqual(['Heron Grand: context_window 32000']);
});

it('never swaps the values of two models', async () => {
  const size = fc.integer({ min: 1, max: 999 });
  const joint = fc.constantFrom('. ', ', while ', ' and ', '; ', '.\n\n', '.\n- ');
  const property = fc.asyncProperty(size, size, joint, async (one, other, between) => {
    const text = `Heron 2 has ${one}B parameters${between}Osprey 4 has ${other} billion parameters.`;
    const both = [`Heron 2: parameters ${one * 1e9}`, `Osprey 4: parameters ${other * 1e9}`];
    // A known miss: two models in one sentence are left to the entailment model.
    expect(await factsIn(MODEL_OFF, text)).toEqual(between.startsWith('.') ? both : []);
  });
  await fc.assert(property, { seed: 1 });
});

it('quotes only what the article says', () => {
  const words = [
    'Heron 2',
    'has',
    '8K context',
    '7B parameters',
    '$1/$2 per MTok',
    '.',
    '\n',
    '|',
    '- ',
    '**',
    '#',
    'Context:',
  ];
  const property = fc.property(fc.array(fc.constantFrom(...words), { size: 'medium' }), (pieces) => {
    const text = pieces.join(' ');
    const { listed, pairings } = readClaims({ title: '', text }, []);
    return [...listed, ...pairings.flatMap(({ options }) => options)].every(({ quote }) => text.includes(quote));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

// Quadratic work on a megabyte would outlast the test's timeout many times over.
it.each([
  ' ',
  'a',
  '1,',
  '|',
  '[a](',
  'Heron 2, ',
  '# Heron 2\n',
  '| Model | Input ($/1K) |\n',
  'Heron 2 has a context window of 8K tokens. ',
  `${'$1 '.repeat(300)}per token. A`,
  `${'Heron 2 context of 8K, '.repeat(20)}. `,
])('finishes a megabyte of hostile text (%#)', async (unit) => {
  expect((await factsIn(MODEL_OFF, unit.repeat(1e6 / unit.length), 'Heron 2 model tokens')).length).toBeLessThan(5);
});
