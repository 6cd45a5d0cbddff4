import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { DAY, fromNow } from '@/lib/core/time';
import { checkWritten } from '@/lib/grounding/check-written';
import { NO_MODELS, useModels } from '../support/local-models';
import { ROUNDS, TABLE } from './invented-rounds';

const GULLIBLE = { state: () => ({ status: 'ready' }), run: async () => ({ entails: 1, contradicts: 0 }) };

const written = (models, text, stated = [], sources = ROUNDS) =>
  checkWritten({ models, urgency: 'person' }, text, sources, { stated });

it.each([
  ['Tramway and Smewline raised a combined $450 million.', '$300 million + $150 million = $450 million'],
  ['The rounds total about $900 million.', '$300 million + $150 million + $480 million ≈ $900 million'],
  ['Larkspur raised $180 million more than Tramway.', '$480 million − $300 million = $180 million'],
  ['Tramway raised twice as much as Smewline.', '$300 million ÷ $150 million = 2'],
  ['Smewline raised half as much as Tramway.', '$150 million ÷ $300 million = 0.5'],
  ["Tramway's valuation more than doubled to $5 billion.", '$5 billion ÷ $2.1 billion ≈ 2.38'],
  ["Larkspur's $480 million is more than three times Smewline's $150 million.", '$480 million ÷ $150 million = 3.2'],
  ["Tramway's valuation rose 138% from last year.", '($5 billion − $2.1 billion) ÷ $2.1 billion ≈ 138%'],
  ["Sales staff are 25% of Tramway's 200 people.", '50 ÷ 200 = 25%'],
  ['In all, 3 startups raised funding.', 'count of Tramway, Smewline and Larkspur = 3'],
])('shows the working of "%s"', async (text, working) => {
  expect(await written(GULLIBLE, text)).toMatchObject({ ok: true, working });
});

it.each([
  ['a wrong sum', 'Tramway and Smewline raised a combined $455 million.'],
  ['a sum that is not called one', 'Tramway and Smewline each raised $450 million.'],
  ['a sum in another currency', 'Tramway and Smewline raised a combined €450 million.'],
  ["a stranger's figure added in", 'Tramway raised a total of $780 million.'],
  ['a rounding the wrong way', "Larkspur's $480 million is nearly three times Smewline's $150 million."],
  ['a wrong ratio in words', "Tramway's valuation tripled to $5 billion."],
  ['a wrong count', 'In all, 4 startups raised funding.'],
])('refuses %s, though the model believes everything', async (_, text) => {
  expect(await written(GULLIBLE, text)).toEqual({ ok: false, reason: 'number' });
});

it('excuses nothing but the figure', async () => {
  const text = 'Tramway and Smewline raised a combined $450 million from Zorvik.';
  expect(await written(GULLIBLE, text)).toEqual({ ok: false, reason: 'name' });
});

it('passes nothing that is worked out when there is no model', async () => {
  expect((await written(NO_MODELS, 'Tramway and Smewline raised a combined $450 million.')).ok).toBe(false);
});

it('totals a column of stated cells, and counts a repeated figure once', async () => {
  const stated = ['Tramway closed a round of $300 million.', ...TABLE];
  const { working } = await written(GULLIBLE, 'The rounds total $930 million.', stated, ROUNDS.slice(2));
  expect(working).toBe('$300 million + $150 million + $480 million = $930 million');
});

it('needs no working for a ratio that the source gives in other words', async () => {
  const sources = [{ title: 'Survey', text: 'In the survey, 50% of nurses use a chatbot.' }];
  const check = await written(GULLIBLE, 'Half of nurses use a chatbot.', [], sources);
  expect([check.ok, check.working]).toEqual([true, undefined]);
});

it.each([
  ['sum', (n) => `The firms raised a combined $${n} million.`, { min: 20, max: 3000 }],
  ['round sum', (n) => `The firms raised a total of about $${n}00 million.`, { min: 1, max: 30 }],
  ['difference', (n) => `One firm raised $${n} million more than another.`, { min: 10, max: 900 }],
  ['ratio', (n) => `One firm raised ${n} times as much as another.`, { min: 2, max: 12 }],
  ['percentage', (n) => `One firm raised ${n}% more than another.`, { min: 1, max: 200 }],
])(
  'seldom reaches an arbitrary %s by chance, however many figures are cited',
  async (_, claimOf, range) => {
    const figures = fc.array(fc.integer({ min: 10, max: 999 }), { minLength: 2, maxLength: 30, size: 'max' });
    const cases = fc.sample(fc.noBias(fc.tuple(figures, fc.integer(range))), { seed: 1, numRuns: 200 });
    let reached = 0;
    for (const [cited, figure] of cases) {
      const text = cited.map((one) => `A firm raised $${one} million.`).join(' ');
      if ((await written(GULLIBLE, claimOf(figure), [], [{ title: 'Rounds', text }])).working) reached += 1;
    }
    expect(reached / cases.length).toBeLessThan(0.1);
  },
  60_000,
);

describe('with the smaller model', () => {
  const models = useModels('entailment');

  it.each([
    [true, 'Tramway and Smewline raised a combined $450 million.', []],
    [true, 'The three rounds total $930 million.', TABLE],
    [true, 'Tramway is valued at $5 billion, up $2.9 billion from last year.', []],
    [false, 'Tramway and Smewline lost a combined $450 million.', []],
    [false, 'Tramway raised a total of $340 million.', []],
    [false, 'The rounds total $5.8 billion.', TABLE],
    [false, "Tramway's valuation fell by $2.9 billion.", []],
  ])('finds it %s that "%s"', async (isTrue, text, stated) => {
    expect((await written(models, text, stated)).ok).toBe(isTrue);
  });
});

it.each([
  [2, 'The rounds total $930 million.'],
  [20, "This week's rounds total $930 million."],
])('with sources %i days old, asks the model about "%s"', async (age, asked) => {
  const run = vi.fn(GULLIBLE.run);
  const sources = ROUNDS.map((source) => ({ ...source, date: fromNow(-age * DAY) }));
  await written({ ...GULLIBLE, run }, "This week's rounds total $930 million.", [], sources);
  expect(run.mock.calls[0][1][1]).toBe(asked);
});
