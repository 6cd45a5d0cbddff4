import { sum } from '@/lib/collections';
import { termsOf } from '@/lib/grounding/terms';
import type { Retrieval } from '@/lib/search/retrieve';

const LOOKED_AT = 8;
/** The share of the question's weight that some passage must hold. */
const LEAST_COVERAGE = 0.5;

/** Words that the asker wrote as a name: with a capital in mid-sentence, or with a version. */
function namedTerms(question: string): string[] {
  return termsOf(
    (question.match(/(?<=[\p{L}\p{N},]\s+)\p{Lu}[\p{L}\p{N}.-]*(?: \d[\d.]*\w*)?|\b\p{L}+-?\d[\d.]*\w*/gu) ?? []).join(
      ', ',
    ),
  );
}

/** Decided before any model is called: does the archive speak to this question at all? */
export function isCovered(question: string, { passages, stats }: Retrieval): boolean {
  const names = namedTerms(question);
  // A product that the archive never mentions is not to be answered with its neighbour.
  if (stats.terms.some(({ term, count }) => count === 0 && names.includes(term))) return false;
  const total = sum(stats.terms.map(({ weight }) => weight));
  return passages
    .slice(0, LOOKED_AT)
    .some(
      ({ matched }) =>
        sum(stats.terms.filter(({ term }) => matched.includes(term)).map(({ weight }) => weight)) >=
        total * LEAST_COVERAGE,
    );
}
