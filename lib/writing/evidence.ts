import type { ArticleSummary } from '@/lib/articles/article-summary';
import type { Source } from '@/lib/grounding/evidence';
import { asOutsider, type SanitizedText } from '@/lib/trust/sanitize-content';

/** A passage, an article or an approved value that a sentence can be held to. */
export interface Evidence {
  text: SanitizedText;
  article: ArticleSummary;
  revisionId: string;
  /** For an approved value: what to cite, since its sentence is ours. */
  quote?: SanitizedText;
  date: Date;
  /** A row of a view of the table that code could not tell to be the one asked for. Quoted, it can only be near the answer. */
  isFromOtherView?: boolean;
}

export const isApproved = ({ quote }: Pick<Evidence, 'quote'>): boolean => quote !== undefined;

/** What the chat model is shown and the check reads: the two see the same. */
export function sourceOf(evidence: Evidence): Source {
  const { text, date, article } = evidence;
  return { text, date, publisher: article.publisher, title: isApproved(evidence) ? asOutsider('') : article.title };
}

/** An approved value's sentence is ours, and its article's headline is no part of it. */
export const wordsOf = (evidence: Evidence): string =>
  `${isApproved(evidence) ? '' : evidence.article.title}\n${evidence.text}`;
