import { uniqBy } from 'es-toolkit';
import { type ArticleSummary, isFlagged } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import type { Citation, CitedArticle, Statement } from './document';
import type { Evidence } from './evidence';

/** A statement that may be shown, with the words that bear it out. */
export interface Supported extends Omit<Statement, 'citations'> {
  support: { passage: Pick<Evidence, 'revisionId' | 'article'>; quote: SanitizedText }[];
  /** It rests on approved values alone. */
  isApproved?: boolean;
}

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
export function citationsFor(support: Supported['support'], earlier: readonly Statement[]): Citation[] {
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
  return uniqBy(citations, ({ n }) => n).sort((a, b) => a.n - b.n);
}

export function cite({ text, support, place, working }: Supported, earlier: readonly Statement[]): Statement {
  return { text, citations: citationsFor(support, earlier), ...(place && { place }), ...(working && { working }) };
}

export function citeAll(all: readonly Supported[]): Statement[] {
  const statements: Statement[] = [];
  for (const supported of all) statements.push(cite(supported, statements));
  return statements;
}
