import { describe, expect, it } from 'vitest';
import { checkSentence } from '@/lib/grounding/check-sentence';
import { HELD_OUT_CASES } from './held-out-cases';
import { judge, shareRight } from './sentence-set';
import { TUNING_CASES } from './tuning-cases';

const WINDOW = 'Plover 3 has a context window of 512,000 tokens.';
const PASSAGES = [
  { title: 'Ashgrove opens a Lisbon office', text: `Ashgrove launched Plover 3 on Friday.  ${WINDOW} It is fast.` },
  { title: 'Robots', text: 'Gardening robots prune roses.' },
];
const check = (text, cites = [1]) => checkSentence({ text, cites }, PASSAGES);

it.each([
  ['tuning', TUNING_CASES, 0.95, 0.95],
  ['held-out', HELD_OUT_CASES, 0.8, 0.85],
])('keeps faithful sentences and withholds corrupted ones of the %s part', (_, cases, kept, withheld) => {
  const outcomes = judge(cases);
  expect(shareRight(outcomes.filter(({ faithful }) => faithful))).toBeGreaterThanOrEqual(kept);
  expect(shareRight(outcomes.filter(({ faithful }) => !faithful))).toBeGreaterThanOrEqual(withheld);
});

it('quotes the supporting sentence, and drops citations that give no support', () => {
  expect(check('The context window of Plover 3 is 512K tokens.', [2, 1, 9]).support).toEqual([{ n: 1, quote: WINDOW }]);
});

it('quotes neighbouring sentences as one exact slice', () => {
  const { support } = check('Plover 3, launched on Friday, has a 512K context window.');
  expect(support[0].quote).toBe(`Ashgrove launched Plover 3 on Friday.  ${WINDOW}`);
});

it('quotes the title when only the title supports the sentence', () => {
  expect(check('Ashgrove opened an office in Lisbon.').support[0].quote).toBe(PASSAGES[0].title);
});

it.each([
  ['uncited', WINDOW, []],
  ['unknown_citation', WINDOW, [0, 99]],
  ['unsupported', WINDOW, [2]],
  ['fragment', 'It is.', [1]],
  ['too_long', WINDOW.repeat(30_000), [1]],
  ['markup', 'Plover 3 has a context window ![x](//collect.example).', [1]],
  ['markup', 'Plover 3 has a context window <img src=x>.', [1]],
  ['markup', 'Plover 3 has a context window of 512,000 tokens at plover.example.', [1]],
  ['name', 'Zorvik launched Plover 3 on Friday.', [1]],
  ['number', 'Plover 3 has a context window of 999,000 tokens.', [1]],
])('withholds a sentence as %s (%#)', (reason, text, cites) => {
  expect(check(text, cites)).toEqual({ ok: false, reason });
});

describe('a fragment', () => {
  const text = 'Ferrowind raised $640 million from Skerry Capital in 5 days, at a valuation of $5.2 billion.';
  const check = (sentence) => checkSentence({ text: sentence, cites: [1] }, [{ title: 'Funding', text }]);

  it.each(['$5.2 billion', 'It is $5.2 billion.', '5 days', 'Skerry Capital.'])('is withheld: %s', (sentence) => {
    expect(check(sentence)).toEqual({ ok: false, reason: 'fragment' });
  });

  it.each(['It raised $640 million.', 'Valuation: $5.2 billion'])('is not merely a short claim: %s', (sentence) => {
    expect(check(sentence).ok).toBe(true);
  });
});
