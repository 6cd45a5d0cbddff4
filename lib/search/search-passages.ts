import { z } from 'zod';
import { uniqueBy } from '@/lib/core/collections';
import { offsetOf, type Page, pageOfList, pageQuery } from '@/lib/core/paging';
import { periodQuery } from '@/lib/core/period-query';
import { termsOf } from '@/lib/text/terms';
import { byBestSentence } from './by-best-sentence';
import type { SearchContext } from './embedder';
import { obeyOperators } from './obey-operators';
import { completeTerms, holdingCommonWords, publishedBy } from './other-matches';
import { parseQuery } from './parse-query';
import { type FoundPassage, retrieve, withArticles } from './retrieve';

export const MAX_QUERY_LENGTH = 2000;
/** A search gives about a hundred passages for each step of depth. */
const MAX_DEPTH = 5;

export const searchQuery = pageQuery.extend({
  q: z
    .string('Say what to search for, in `q`.')
    .max(MAX_QUERY_LENGTH)
    .describe('Words, "quoted phrases" and -exclusions.'),
  ...periodQuery.shape,
  source: z.string().max(40).optional().describe("A source's id."),
  order: z.enum(['relevance', 'date']).default('relevance'),
});

export type SearchQuery = z.infer<typeof searchQuery>;

/** In order of date, only passages that hold most of the query count: the newest near miss is no use. */
function strongMatches(found: FoundPassage[]): FoundPassage[] {
  const most = Math.max(0, ...found.map(({ matched }) => matched.length));
  return found.filter(({ matched }) => matched.length >= most * 0.75);
}

/** With `eachOnce`, an article is listed for its best passage alone. */
export async function searchPassages(
  context: SearchContext,
  query: SearchQuery,
  { eachOnce = false } = {},
): Promise<Page<FoundPassage>> {
  const { db } = context;
  const { q, from, to, source, order } = query;
  const parsed = parseQuery(q);
  const { words, phrases, excluded } = parsed;
  if (!words.trim()) return { items: [], next: null };
  const constraints = { from, to, sourceIds: source ? [source] : undefined, required: phrases.flatMap(termsOf) };
  const thorough = order === 'date' || phrases.length + excluded.length > 0;
  const depth =
    thorough || eachOnce
      ? Math.min(MAX_DEPTH, 2 + offsetOf(query) / 30 + 3 * Number(thorough))
      : Math.min(MAX_DEPTH, (offsetOf(query) + query.limit) / 100);

  const terms = await completeTerms(db, termsOf(words));
  const matching =
    terms.length === 0 && phrases[0]
      ? await holdingCommonWords(db, phrases[0], constraints)
      : byBestSentence(await retrieve(context, { text: words, terms }, constraints, Math.ceil(depth)));
  const passages = uniqueBy([...matching, ...(await publishedBy(db, words, constraints))], ({ id, articleId }) =>
    eachOnce ? articleId : id,
  );
  if (!thorough) {
    const { items, next } = pageOfList(passages, query);
    return { items: await withArticles(context, items), next };
  }
  const found = await obeyOperators(
    db,
    parsed,
    (await withArticles(context, passages)).map((passage) => ({ ...passage, title: passage.article.title })),
  );
  return pageOfList(
    order === 'date'
      ? strongMatches(found).sort((a, b) => b.article.rankedAt.getTime() - a.article.rankedAt.getTime())
      : found,
    query,
  );
}

export function hitOf({ articleId, text, score, article: { url, title, publisher, publishedAt, tier } }: FoundPassage) {
  return { articleId, url, title, publisher, publishedAt, tier, passage: text, score };
}
