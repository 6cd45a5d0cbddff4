import { maxBy, sum, uniq } from 'es-toolkit';
import { type Sentence, splitSentences } from './split-sentences';
import { termsOf } from './terms';

interface WeightedTerm {
  term: string;
  weight: number;
}

export const weighedEqually = (terms: readonly string[]): WeightedTerm[] =>
  uniq(terms).map((term) => ({ term, weight: 1 }));

/** The sentence that holds the most weight of these terms, and how much that is. Of equals, the first wins. */
export function bestSentence<T extends string>(
  text: T,
  wanted: readonly WeightedTerm[],
): (Sentence<T> & { held: number }) | undefined {
  const weighed = splitSentences(text).map((sentence) => {
    const own = new Set(termsOf(sentence.text));
    return { ...sentence, held: sum(wanted.map(({ term, weight }) => (own.has(term) ? weight : 0))) };
  });
  return maxBy(weighed, ({ held }) => held);
}
