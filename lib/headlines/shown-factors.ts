import { round } from 'es-toolkit';
import type { Factors } from './rank';

const WEIGHT_DECIMALS = 2;
/** Enough for two digits of a story that is about to leave the front page. */
const RECENCY_DECIMALS = 3;

/** The factors rounded for a reader, with the exact product of those, so that the reader can multiply them out. */
export function shownFactors(factors: Factors): Factors & { score: number } {
  const sourceWeight = round(factors.sourceWeight, WEIGHT_DECIMALS);
  const recency = round(factors.recency, RECENCY_DECIMALS);
  const { coverage } = factors;
  const score = round(sourceWeight * recency * coverage, WEIGHT_DECIMALS + RECENCY_DECIMALS);
  return { sourceWeight, recency, coverage, score };
}
