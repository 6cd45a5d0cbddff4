import { sum } from 'es-toolkit';
import type { TermStats } from './term-stats';

/** BM25's usual limit on what the repeats of a term can add. */
const K1 = 1.2;
/** Below BM25's usual 0.75, since passages are cut to about one length. */
const B = 0.5;
/** About one long sentence, in terms. */
const WINDOW = 25;
const SHARES = { bm25: 0.35, window: 0.5, pairs: 0.15 };

export interface Matches {
  /** How many terms the passage has. */
  length: number;
  /** Where it has each of the query's. */
  places: Map<string, number[]>;
}

type Weights = ReadonlyMap<string, number>;

function bm25({ places, length }: Matches, weights: Weights, meanLength: number): number {
  const saturation = K1 * (1 - B + (B * length) / meanLength);
  return sum([...places].map(([term, { length: times }]) => ((weights.get(term) ?? 0) * times) / (times + saturation)));
}

/** The most of the query that any one stretch holds. An answer is usually one sentence, not words strewn over ten. */
function bestWindow({ places }: Matches, weights: Weights): number {
  const entries = [...places];
  const weightFrom = (start: number): number =>
    sum(entries.map(([term, all]) => (all.some((at) => at >= start && at < start + WINDOW) && weights.get(term)) || 0));
  return Math.max(0, ...entries.flatMap(([, all]) => all.map(weightFrom)));
}

/** Terms that follow one another both in the query and in the passage. */
function adjacentPairs({ places }: Matches, weights: Weights, query: readonly string[]): number {
  return sum(
    query.slice(1).map((second, index) => {
      const first = query[index] ?? '';
      const isAdjacent = places.get(first)?.some((at) => places.get(second)?.includes(at + 1));
      return isAdjacent ? Math.min(weights.get(first) ?? 0, weights.get(second) ?? 0) : 0;
    }),
  );
}

/** How well each passage's words match the query's terms, from 0 to 1. Each measure counts as a share of the best. */
export function scoreWords(passages: readonly Matches[], query: readonly string[], stats: TermStats): number[] {
  const weights = new Map(stats.terms.map(({ term, weight }) => [term, weight]));
  const measures: [number, number[]][] = [
    [SHARES.bm25, passages.map((passage) => bm25(passage, weights, stats.meanLength))],
    [SHARES.window, passages.map((passage) => bestWindow(passage, weights))],
    [SHARES.pairs, passages.map((passage) => adjacentPairs(passage, weights, query))],
  ];
  const scaled = measures.map(([share, values]) => {
    const best = Math.max(1e-9, ...values);
    return values.map((value) => (share * value) / best);
  });
  return passages.map((_, index) => sum(scaled.map((values) => values[index] ?? 0)));
}
