import { expect, it } from 'vitest';
import { bestSentence, weighedEqually } from '@/lib/text/best-sentence';

const TEXT = 'A heron met a heron. An egret stood by. The heron left the pond.';

it('counts a term once, however often a sentence or the query has it', () => {
  expect(bestSentence(TEXT, weighedEqually(['heron', 'heron', 'pond']))).toMatchObject({ start: 40, held: 2 });
});

it('prefers one heavy term to two light ones', () => {
  const wanted = [...weighedEqually(['heron', 'pond']), { term: 'egret', weight: 3 }];
  expect(bestSentence(TEXT, wanted)?.text).toBe('An egret stood by.');
});

it('gives the first of equals, and nothing for an empty text', () => {
  expect(bestSentence(TEXT, weighedEqually(['heron']))?.start).toBe(0);
  expect(bestSentence('', weighedEqually(['heron']))).toBeUndefined();
});
