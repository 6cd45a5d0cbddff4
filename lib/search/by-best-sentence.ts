import { bestSentence } from '@/lib/text/best-sentence';
import type { Passage, Retrieval } from './retrieve';

const REORDERED = 12;
/** Beside the score from words and meaning, which is at most 1. */
const WEIGHT = 0.45;

/** Lifts, among the first few passages, those in which one sentence holds much of the query. */
export function byBestSentence({ passages, stats }: Retrieval): Passage[] {
  const top = passages
    .slice(0, REORDERED)
    .map((passage) => ({ passage, held: bestSentence(passage.text, stats.terms)?.held ?? 0 }));
  const most = Math.max(0, ...top.map(({ held }) => held)) || 1;
  const worthOf = ({ passage, held }: (typeof top)[number]): number => passage.score + (WEIGHT * held) / most;
  // They trade places and scores, so that scores still fall down the list.
  const reordered = top
    .sort((a, b) => worthOf(b) - worthOf(a))
    .map(({ passage }, place) => ({ ...passage, score: passages[place]?.score ?? 0 }));
  return [...reordered, ...passages.slice(REORDERED)];
}
