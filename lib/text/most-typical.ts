// SumBasic (Nenkova and Vanderwende, 2005): a text's commonest terms are what it is about.
import { maxBy, meanBy, uniq } from 'es-toolkit';
import { termsOf } from './terms';

/** Gives a function that takes, from some of these texts, those most typical of all. What it has taken counts less afterwards. */
export function typicalOf(
  all: readonly string[],
): <T extends { text: string }>(some: readonly T[], count: number) => T[] {
  const terms = all.flatMap((text) => termsOf(text));
  const chances = new Map<string, number>();
  for (const term of terms) chances.set(term, (chances.get(term) ?? 0) + 1 / terms.length);

  return (some, count) => {
    const left = new Set(some.map((one) => ({ one, terms: uniq(termsOf(one.text)) })));
    const taken = new Set();
    while (taken.size < count) {
      const best = maxBy([...left], ({ terms: own }) => meanBy(own, (term) => chances.get(term) ?? 0) || 0);
      if (!best) break;
      left.delete(best);
      taken.add(best.one);
      for (const term of best.terms) chances.set(term, (chances.get(term) ?? 0) ** 2);
    }
    return some.filter((one) => taken.has(one));
  };
}
