import { sum, uniq } from 'es-toolkit';
import type { Caller } from '@/lib/auth/rate-limit';
import type { Context } from '@/lib/context/context';
import { sha256 } from '@/lib/core/ids';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { unlessFull } from '@/lib/db/disk-room';
import { insertRows } from '@/lib/db/insert-rows';
import { execute, select, sql } from '@/lib/db/sql';
import type { ArticleSummary } from './article-summary';
import type { FullArticle } from './read-article';

/** Besides its headline and opening, one visitor is given this share of an article, or a few sentences if that is more. */
export const VISITORS_SHARE = { ofText: 0.2, characters: 800, days: 30 };

export interface ArticleQuote {
  article: ArticleSummary;
  text: string;
}

export const isVisitor = ({ person, operator }: Caller): boolean => !person && !operator;

/** Its headline and opening are shown to everyone, and the sample edition is our own text. */
const isFree = ({ article, text }: ArticleQuote): boolean =>
  article.sample || article.title.includes(text) || article.excerpt.includes(text);

async function allowances(tx: Db, quotes: readonly ArticleQuote[]): Promise<Map<string, number>> {
  const revisionIds = uniq(quotes.map(({ article }) => article.revisionId));
  const texts = await select<{ id: string; length: number }>(
    tx,
    sql`SELECT article_id AS id, length(text) FROM revisions WHERE id = ANY(${revisionIds}::text[])`,
  );
  const { ofText, characters } = VISITORS_SHARE;
  return new Map(texts.map(({ id, length }) => [id, Math.max(characters, ofText * length)]));
}

async function charge(tx: Db, visitorKey: string, quotes: readonly ArticleQuote[]): Promise<Set<ArticleQuote>> {
  // Requests that one visitor sends at once must not each see the whole allowance.
  await execute(tx, sql`SELECT pg_advisory_xact_lock(hashtextextended(${visitorKey}, 0))`);
  const allowed = await allowances(tx, quotes);
  const shown = await tx.shownQuote.findMany({ where: { visitorKey, articleId: { in: [...allowed.keys()] } } });
  const known = shown.length;
  const granted = new Set<ArticleQuote>();
  for (const quote of quotes) {
    const articleId = quote.article.id;
    const { length } = quote.text;
    const quoteKey = sha256(quote.text).slice(0, 16);
    const earlier = shown.filter((other) => other.articleId === articleId);
    if (!earlier.some((other) => other.quoteKey === quoteKey)) {
      if (sum(earlier.map((other) => other.length)) + length > (allowed.get(articleId) ?? 0)) continue;
      shown.push({ visitorKey, articleId, quoteKey, length, expiresAt: fromNow(VISITORS_SHARE.days * DAY) });
    }
    granted.add(quote);
  }
  if (shown.length > known) await execute(tx, insertRows('shown_quotes', shown.slice(known)));
  return granted;
}

/** Which of these quotes the caller may be shown. A visitor's are counted against their share, and the same quote only once. */
export async function mayShow(context: Context, caller: Caller, quotes: readonly ArticleQuote[]): Promise<boolean[]> {
  const counted = isVisitor(caller) ? quotes.filter((quote) => !isFree(quote)) : [];
  if (counted.length === 0) return quotes.map(() => true);
  const granted = await unlessFull(context, () =>
    context.transaction((tx) => charge(tx, sha256(caller.address), counted)),
  );
  return quotes.map((quote) => isFree(quote) || Boolean(granted?.has(quote)));
}

/** The words that a link cites, if the article has them. They count too: otherwise guesses could spell the text out. */
export async function quoteForVisitor(
  context: Context,
  address: string,
  article: FullArticle,
  text: string | undefined,
): Promise<string | undefined> {
  if (!text || !article.shown.text.includes(text)) return undefined;
  const [granted] = await mayShow(context, { person: null, address }, [{ article, text }]);
  return granted ? text : undefined;
}
