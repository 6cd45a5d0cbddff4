import { MAX_EXCERPT } from '@/lib/articles/excerpt';
import { isVisitor, mayShow } from '@/lib/articles/visitors-share';
import type { Caller } from '@/lib/auth/rate-limit';
import type { Page } from '@/lib/core/paging';
import type { GuardContext } from '@/lib/guard/guard';
import { bestSentence, weighedEqually } from '@/lib/text/best-sentence';
import { partOf, shorten } from '@/lib/text/strings';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { admitCaller } from './admit-caller';
import type { SearchContext } from './embedder';
import type { FoundPassage } from './retrieve';
import { type Hit, searchPassages, type SearchQuery } from './search-passages';

/** The sentence that holds the most of the query's words. */
export function bestSentenceOf({ text, matched }: FoundPassage): { text: SanitizedText; start: number } {
  return bestSentence(text, weighedEqually(matched)) ?? { text, start: 0 };
}

function excerptOf(hit: FoundPassage): SanitizedText {
  const { text } = bestSentenceOf(hit);
  return text.length <= MAX_EXCERPT ? text : partOf(shorten(text, MAX_EXCERPT), 0, -1);
}

/** A search within the caller's rate. A visitor gets one sentence of each article, or its opening once their share is used. */
export async function searchAs(
  given: SearchContext & GuardContext,
  caller: Caller,
  query: SearchQuery,
  { eachOnce = false } = {},
): Promise<Page<Hit>> {
  const context = await admitCaller(given, 'search', caller);
  if (!isVisitor(caller)) return searchPassages(context, query, { eachOnce });
  const { items, next } = await searchPassages(context, query, { eachOnce: true });
  const excerpts = items.map((hit) => ({ ...hit, text: excerptOf(hit) }));
  const granted = await mayShow(context, caller, excerpts);
  return { items: excerpts.map((hit, place) => (granted[place] ? hit : { ...hit, text: hit.article.excerpt })), next };
}
