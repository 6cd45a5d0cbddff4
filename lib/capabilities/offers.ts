import { groupBy } from '@/lib/core/collections';
import { isCatalogueQuote } from '@/lib/sources/parse/catalogue/line-quotes';
import type { ApprovedFact } from './approved-facts';

/** The qualifiers that a catalogue gives to a maker's own prices. Any other of its qualifiers is a benchmark's or a seller's. */
const MAKERS_TIER = /^(?:cached|over [\d.]+K)$/;

type Quoted = Pick<ApprovedFact, 'field' | 'qualifier'> & { evidence: { quote: string }[] };

export function isSellers({ field, qualifier, evidence }: Quoted): boolean {
  return (
    field !== 'benchmark' &&
    qualifier !== '' &&
    !MAKERS_TIER.test(qualifier) &&
    evidence.some(({ quote }) => isCatalogueQuote(quote))
  );
}

/** Each seller's values, the cheapest seller first. */
export function offersAmong<Fact extends Quoted & Pick<ApprovedFact, 'value'>>(
  facts: Fact[],
): [seller: string, facts: Fact[]][] {
  const priceOf = (own: Fact[]): number => Number(own.find(({ field }) => field === 'input_price')?.value ?? Infinity);
  return [...groupBy(facts.filter(isSellers), ({ qualifier }) => qualifier)].sort(
    ([, a], [, b]) => priceOf(a) - priceOf(b),
  );
}
