import { DAY } from '@/lib/core/time';

/** How well a passage matches a query. Each part is a share of the best, from 0 to 1. */
export interface Match {
  byWords: number;
  /** A passage that has no vector yet goes by its words. */
  byMeaning: number;
  /** How much of the query its whole article holds. A passage often leaves its subject to the paragraphs before it. */
  byArticle: number;
}

export interface Scoring {
  /** The share of a passage's own score that meaning has, beside words. */
  meaningShare: number;
  articleShare: number;
  /** The age, in milliseconds, at which a passage has lost half of what age can take. Without it, age counts for nothing. */
  halfLife?: number;
  /** The most that age can take of a score. Without it, age can take all. */
  recencyShare?: number;
}

/** For finding the passage that holds something. */
export const FOR_PASSAGES: Scoring = { meaningShare: 0.35, articleShare: 0.2 };

/** For finding the articles on a subject, which seldom use a question's own words. */
export const FOR_SUBJECTS: Scoring = { meaningShare: 0.6, articleShare: 0 };

/** Where there is more on a subject than fits, a reader of news wants the newer. An old report still counts half. */
export const FOR_NEWS: Scoring = { ...FOR_SUBJECTS, halfLife: 14 * DAY, recencyShare: 0.5 };

/** The one score of Search and Ask, from 0 to 1. */
export function scoreOf({ byWords, byMeaning, byArticle }: Match, scoring: Scoring, age = 0): number {
  const { meaningShare, articleShare, halfLife = Infinity, recencyShare = 1 } = scoring;
  const own = (1 - meaningShare) * byWords + meaningShare * byMeaning;
  const recency = 1 - recencyShare + recencyShare * 0.5 ** (Math.max(0, age) / halfLife);
  return ((1 - articleShare) * own + articleShare * byArticle) * recency;
}
