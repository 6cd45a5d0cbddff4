import { sum } from 'es-toolkit';
import type { TermStats } from './term-stats';

/** Each further passage of one article counts this much of the one before, so that other articles get a turn. */
const REPEAT_DISCOUNT = 0.98;
/** The share of a score that is earned by matching terms which the passages above have not. */
const NOVELTY_SHARE = 0.3;
/** The cost is quadratic, and nobody reads further than this for variety. */
const PLACES_CONTESTED = 40;

interface Ranked {
  articleId: string;
  score: number;
  matched: string[];
}

/** Reorders passages, given best first, so that each part of a question with several parts is met near the top. */
export function diversify<T extends Ranked>(passages: readonly T[], { terms }: TermStats): T[] {
  const weights = new Map(terms.map(({ term, weight }) => [term, weight]));
  const articlesSeen = new Map<string, number>();
  const termsSeen = new Map<string, number>();

  function discounted(passage: T): T {
    const { articleId, score, matched } = passage;
    const fresh = sum(matched.map((term) => (weights.get(term) ?? 0) / 2 ** (termsSeen.get(term) ?? 0)));
    const novelty = fresh / (sum(matched.map((term) => weights.get(term) ?? 0)) || 1);
    const repeat = REPEAT_DISCOUNT ** (articlesSeen.get(articleId) ?? 0);
    return { ...passage, score: score * repeat * (1 - NOVELTY_SHARE + NOVELTY_SHARE * novelty) };
  }

  const waiting = passages.slice(0, PLACES_CONTESTED);
  const placed: T[] = [];
  while (waiting.length > 0) {
    const offers = waiting.map(discounted);
    const best = offers.reduce((leader, offer) => (offer.score > leader.score ? offer : leader));
    waiting.splice(offers.indexOf(best), 1);
    placed.push(best);
    articlesSeen.set(best.articleId, (articlesSeen.get(best.articleId) ?? 0) + 1);
    for (const term of best.matched) termsSeen.set(term, (termsSeen.get(term) ?? 0) + 1);
  }
  return [...placed, ...passages.slice(PLACES_CONTESTED).map(discounted)].sort((a, b) => b.score - a.score);
}
