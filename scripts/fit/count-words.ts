import { groupBy } from '@/lib/core/collections';
import { allTermsOf, type Report, type WordCounts } from '@/lib/headlines/story-index';

/** A term of fewer reports than this is as good as unknown. */
const FEWEST_HOLDERS = 4;

/** Only the terms that every period has: a name that filled one week's news says nothing of another's. */
export function countWords(periods: Report[][]): WordCounts {
  const termsByPeriod = periods.map((reports) => reports.flatMap(allTermsOf));
  const vocabularies = termsByPeriod.map((terms) => new Set(terms));
  const common = [...groupBy(termsByPeriod.flat().sort(), (term) => term)]
    .filter(([term, { length }]) => length >= FEWEST_HOLDERS && vocabularies.every((terms) => terms.has(term)))
    .map(([term, { length }]) => [term, length]);
  return { reports: periods.flat().length, holders: Object.fromEntries(common) };
}
