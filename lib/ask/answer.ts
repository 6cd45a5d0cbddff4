import { uniqBy } from 'es-toolkit';
import { type ArticleSummary, isFlagged } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import type { TableQuery } from '@/lib/capabilities/table';
import type { EntityRef } from '@/lib/entities/entities';
import type { Method } from '@/lib/grounding/check-sentence';
import type { FoundPassage } from '@/lib/search/retrieve';
import { composed, type SanitizedText } from '@/lib/trust/sanitize-content';
import type { Kind } from './kinds';

/** A sentence that may be shown, with the words that bear it out. */
export interface Supported {
  text: SanitizedText;
  support: { passage: Pick<FoundPassage, 'revisionId' | 'article'>; quote: SanitizedText }[];
  /** It rests on approved values alone. */
  isApproved?: boolean;
  /** A source's own words, in place of a written sentence that was withheld. */
  isQuote?: boolean;
}

/** What a reader is told of an article. Times are ISO strings, since this travels to the browser as JSON. */
export interface CitedArticle {
  articleId: string;
  url: string;
  title: SanitizedText;
  publisher: string;
  publishedAt: string;
  tier: string;
  community: boolean;
  flagged: boolean;
}

export interface Citation extends CitedArticle {
  n: number;
  revisionId: string;
  archiveUid: string | null;
  quote: SanitizedText;
  /** Of a PDF. */
  page?: number;
  /** The article has been revised since the text that is quoted. */
  superseded: boolean;
}

export interface AnswerSentence {
  text: SanitizedText;
  citations: Citation[];
}

/** Why an answer is quoted although there is a chat model. */
export type Fallback = 'visitor' | 'budget' | 'model_failed' | 'all_withheld' | 'disk_full';

/** Codes, ids and dates only. */
export type AnswerContext = {
  period: { from?: string; to?: string } | null;
  widened: boolean;
  /** How the question was read. */
  kind: Kind;
  entityIds?: string[];
  /** How many of its first sentences are values from the table. */
  approved?: number;
  /** For an answer from the table. */
  modelsLookedAt?: number;
  filter?: TableQuery;
  /** How many sentences were removed because their source was erased. */
  erased?: number;
  narrowedTo?: 'story' | 'sources';
  /** What it was narrowed to, and the answer that it follows, so that it can be asked again. */
  storyId?: string;
  sourceIds?: string[];
  after?: string;
  fallback?: Fallback;
  /** Its quotes were chosen while the model that reads for an answer was on, and could not be had. */
  unread?: boolean;
  /** The local models are off, so its quotes only match the question's words. */
  byWords?: boolean;
  /** For a written answer. */
  checkedBy?: Method;
  /** The model failed, or the reader stopped it, after some sentences had passed. */
  cutShort?: boolean;
  /** A sentence was left out because the visitor has had their share of its article. */
  shareUsed?: boolean;
  /** For a refusal. */
  span?: { from: string; to: string };
};

export interface Answer {
  id: string;
  question: string;
  status: 'answered' | 'not_covered';
  mode: 'written' | 'quoted';
  withheld: number;
  sentences: AnswerSentence[];
  /** For a refusal: the closest that the archive has. */
  nearest: Citation[];
  /** For a refusal: the question with what may be slips of the finger corrected. */
  didYouMean?: string;
  /** For a follow-up. */
  follows?: { id: string; question: string };
  /** The models and labs that the question names. */
  about: EntityRef[];
  context: AnswerContext;
  createdAt: string;
  /** False if the disk had no room for it, so that it has no permalink. */
  saved: boolean;
  /** When a visitor's answer is deleted. */
  expiresAt: string | null;
}

export type AnswerEvent =
  | { type: 'searches'; searches: string[] }
  | { type: 'sources'; sources: CitedArticle[] }
  | { type: 'sentence'; sentence: AnswerSentence }
  | { type: 'answer'; answer: Answer };

export function citedArticle(article: ArticleSummary): CitedArticle {
  const { id: articleId, url, title, tier, community, publishedAt } = article;
  return {
    articleId,
    url,
    title,
    tier,
    community,
    publisher: bylineOf(article),
    publishedAt: publishedAt.toISOString(),
    flagged: isFlagged(article),
  };
}

/** Numbers the quotes in the order that the reader meets them; the model's own numbers are never shown. */
export function citationsFor(support: Supported['support'], earlier: readonly AnswerSentence[]): Citation[] {
  const all = earlier.flatMap(({ citations }) => citations);
  const citations = support.map(({ passage: { revisionId, article }, quote }) => {
    const n =
      all.find((other) => other.revisionId === revisionId && other.quote === quote)?.n ??
      Math.max(0, ...all.map((other) => other.n)) + 1;
    const { archiveUid } = article;
    const citation = { n, ...citedArticle(article), revisionId, archiveUid, quote, superseded: false };
    all.push(citation);
    return citation;
  });
  return uniqBy(citations, ({ n }) => n);
}

export function cite({ text, support, isQuote }: Supported, earlier: readonly AnswerSentence[]): AnswerSentence {
  return {
    text: isQuote ? composed`In the source's words: “${text}”` : text,
    citations: citationsFor(support, earlier),
  };
}

/** How many earlier answers of a conversation its page shows again. */
export const EARLIER_SHOWN = 10;
