import { sum } from '@/lib/core/collections';
import { splitSentences } from '@/lib/text/split-sentences';
import { shorten } from '@/lib/text/strings';
import { termsOf } from '@/lib/text/terms';
import type { SearchContext } from './embedder';
import type { Passage, Retrieval } from './retrieve';
import type { TermStats } from './term-stats';

/** As many as two cores score within the time that a search may take. */
const RERANKED = 6;
const STRETCH = 320;
/** What a point of the reranker's score is worth beside the score from words and meaning, which is at most 1. */
const WEIGHT = 0.02;

/** The sentence that holds most of the query, and what follows it. */
function bestStretch({ text }: Passage, { terms }: TermStats): string {
  const weightOf = (sentence: string): number => {
    const held = new Set(termsOf(sentence));
    return sum(terms.map(({ term, weight }) => (held.has(term) ? weight : 0)));
  };
  const [best] = splitSentences(text).map((sentence) => ({ ...sentence, weight: weightOf(sentence.text) })).sort((a, b) => b.weight - a.weight);
  return shorten(text.slice(best?.start), STRETCH);
}

/** Reorders the first few passages among their own scores. They stay as they are while the reranker is off or not ready. */
export async function rerank({ models }: SearchContext, query: string, { passages, stats }: Retrieval): Promise<Passage[]> {
  const top = passages.slice(0, RERANKED);
  if (top.length < 2 || models.state('reranking').status !== 'ready') return passages;
  const fits = await Promise.all(top.map((passage) => models.run('reranking', [shorten(query, STRETCH), bestStretch(passage, stats)], 'person')));
  (globalThis as {F?: unknown}).F = top.map((p, i) => [p.id, p.score, fits[i]]);
  const order = top.map((passage, place) => ({ passage, worth: passage.score + WEIGHT * (fits[place] ?? 0) })).sort((a, b) => b.worth - a.worth);
  return [...order.map(({ passage }, place) => ({ ...passage, score: top[place]?.score ?? 0 })), ...passages.slice(RERANKED)];
}
