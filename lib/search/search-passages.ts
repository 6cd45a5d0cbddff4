import { z } from 'zod';
import { offsetOf, pageOfList, pageQuery, type Page } from '@/lib/core/paging';
import { periodQuery } from '@/lib/core/period-query';
import { termsOf } from '@/lib/text/terms';
import type { SearchContext } from './embedder';
import { holdsPhrase, parseQuery } from './parse-query';
import { retrieve, withArticles, type FoundPassage } from './retrieve';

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

const isPhrase = (text: string): boolean => /\S\s+\S/.test(text);

/** In order of date, only passages that hold most of the query count: the newest near miss is no use. */
function strongMatches(found: FoundPassage[]): FoundPassage[] {
  const most = Math.max(0, ...found.map(({ matched }) => matched.length));
  return found.filter(({ matched }) => matched.length >= most * 0.75);
}

export async function searchPassages(context: SearchContext, query: SearchQuery): Promise<Page<FoundPassage>> {
  const { q, from, to, source, order } = query;
  const { words, phrases, excluded } = parseQuery(q);
  if (!words.trim()) return { items: [], next: null };
  const constraints = {
    from,
    to,
    sourceIds: source ? [source] : undefined,
    required: phrases.flatMap(termsOf),
    excluded: excluded.filter((text) => !isPhrase(text)).map(termsOf),
  };
  const unwanted = excluded.filter(isPhrase);
  const thorough = order === 'date' || phrases.length + unwanted.length > 0;
  const depth = thorough ? MAX_DEPTH : Math.min(MAX_DEPTH, Math.ceil((offsetOf(query) + query.limit) / 100));
  const { passages } = await retrieve(context, { text: words }, constraints, depth);
  if (!thorough) {
    const { items, next } = pageOfList(passages, query);
    return { items: await withArticles(context, items), next };
  }
  const found = (await withArticles(context, passages)).filter(({ text, article }) => {
    const holds = (phrase: string): boolean => holdsPhrase(article.title, phrase) || holdsPhrase(text, phrase);
    return phrases.every(holds) && !unwanted.some(holds);
  });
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
