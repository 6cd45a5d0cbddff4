import { partition, uniq, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import { BroadsheetError } from '@/lib/core/errors';
import { offsetOf, type Page, pageOfList, pageQuery } from '@/lib/core/paging';
import { periodQuery } from '@/lib/core/period-query';
import { termsOf } from '@/lib/text/terms';
import { byBestSentence } from './by-best-sentence';
import type { SearchContext } from './embedder';
import { phrasesHeld } from './holds-phrase';
import { isLiteral, matchArticles } from './match-articles';
import { completeTerms, holdingCommonWords, publishedBy } from './other-matches';
import {
  excludedBy,
  isLongQuestion,
  needsOne,
  parseQuery,
  type ParsedQuery,
  wantedBy,
  type Wording,
} from './parse-query';
import { type FoundPassage, type Passage, retrieve, withArticles } from './retrieve';
import type { Constraints } from './scope';

export const MAX_QUERY_LENGTH = 2000;
/** A search gives about a hundred passages for each step of depth. */
const MAX_DEPTH = 5;
// These keep the costliest search within ten plain ones, which `npm run bench -- cost` measures.
const MAX_PHRASES = 12;
const MAX_COMMON_PHRASES = 3;
const MOST_PASSAGES_READ = 3000;

export const searchQuery = pageQuery.extend({
  q: z
    .string('Say what to search for, in `q`.')
    .max(MAX_QUERY_LENGTH)
    .describe('Words, "quoted phrases", OR, -exclusions and (brackets).'),
  ...periodQuery.shape,
  source: z.string().max(40).optional().describe("A source's id."),
  order: z.enum(['relevance', 'date']).default('relevance'),
});

export type SearchQuery = z.infer<typeof searchQuery>;

/** A near match obeys the phrases and exclusions, but its article lacks some of the words. */
export type Hit = FoundPassage & { near: boolean };

const isPhrase = ({ kind }: Wording): boolean => kind === 'phrase';

/** In order of date, a near match counts only if it holds most of the query: the newest near miss is no use. */
function byDate(hits: Hit[]): Hit[] {
  const most = Math.max(0, ...hits.map(({ matched }) => matched.length));
  const isStrong = ({ near, matched }: Hit): boolean => matched.length >= most * 0.75 || (!near && matched.length > 0);
  return hits
    .filter(isStrong)
    .sort((a, b) => Number(a.near) - Number(b.near) || b.article.rankedAt.getTime() - a.article.rankedAt.getTime());
}

function requireAtMost(most: number, wordings: Wording[], what: string): void {
  const { length } = uniqBy(wordings, ({ text }) => text);
  if (length > most)
    throw new BroadsheetError(
      'too_costly',
      `A search may have ${most} ${what}, and this one has ${length}. Leave some out.`,
    );
}

function requireFewPhrases(query: ParsedQuery): void {
  requireAtMost(MAX_PHRASES, [...wantedBy(query), ...excludedBy(query)].filter(isLiteral), 'phrases');
  const unindexed = wantedBy(query).filter((wording) => isPhrase(wording) && termsOf(wording.text).length === 0);
  requireAtMost(MAX_COMMON_PHRASES, unindexed, 'phrases of only common words, such as "to be"');
}

/** Where a match needs a phrase, only the passages that may hold one are ranked. */
async function candidatesFor(
  context: SearchContext,
  query: ParsedQuery,
  scope: Constraints,
  depth: number,
): Promise<Passage[]> {
  const { db } = context;
  const wanted = wantedBy(query);
  const text = wanted.map((wording) => wording.text).join(' ');
  const terms = await completeTerms(
    db,
    wanted.flatMap((wording) => termsOf(wording.text)),
  );
  const ranked = async (anyOf?: string[][]): Promise<Passage[]> =>
    byBestSentence(await retrieve(context, { text, terms }, { ...scope, anyOf }, depth));
  if (!needsOne(query, isPhrase)) return [...(await ranked()), ...(await publishedBy(db, text, scope))];

  const phrases = uniq(wanted.filter(isPhrase).map((phrase) => phrase.text));
  const [indexed, common] = partition(phrases, (phrase) => termsOf(phrase).length > 0);
  const passages = indexed.length > 0 ? await ranked(indexed.map((phrase) => termsOf(phrase))) : [];
  context.signal?.throwIfAborted();
  passages.push(...(await holdingCommonWords(db, common, scope)));
  const heldIn = phrasesHeld(phrases);
  const holding = new Set(passages.filter((passage) => heldIn(passage.text).length > 0));
  // An article may hold a phrase in its title alone.
  const shown = new Set([...holding].map(({ articleId }) => articleId));
  return passages.filter((passage) => holding.has(passage) || !shown.has(passage.articleId));
}

/** Looks no deeper than the page needs: all the way if many may fall out, and a second time if a few articles hold most. */
async function enoughCandidates(
  request: SearchQuery,
  query: ParsedQuery,
  eachOnce: boolean,
  atDepth: (depth: number) => Promise<Passage[]>,
): Promise<Passage[]> {
  if (request.order === 'date' || wantedBy(query).some(isPhrase) || excludedBy(query).length > 0)
    return atDepth(MAX_DEPTH);
  const needed = offsetOf(request) + request.limit;
  const found = await atDepth(needed / 100);
  const isShort = eachOnce && found.length > needed && uniqBy(found, ({ articleId }) => articleId).length <= needed;
  return isShort ? atDepth(2 + offsetOf(request) / 30) : found;
}

/** Articles that match come first, and near matches after them. With `eachOnce`, an article is listed for its best passage alone. */
export async function searchPassages(
  context: SearchContext,
  request: SearchQuery,
  { eachOnce = false } = {},
): Promise<Page<Hit>> {
  const { q, from, to, source, order } = request;
  const query = parseQuery(q);
  if (wantedBy(query).length === 0) return { items: [], next: null };
  requireFewPhrases(query);
  const scope = { from, to, sourceIds: source ? [source] : undefined };
  const candidates = await enoughCandidates(request, query, eachOnce, (depth) =>
    candidatesFor(context, query, scope, Math.ceil(Math.min(MAX_DEPTH, depth))),
  );
  const { signal } = context;
  signal?.throwIfAborted();
  const articleIds = uniq(candidates.map(({ articleId }) => articleId));
  const { exact, near } = isLongQuestion(q)
    ? { exact: new Set<string>(), near: new Set(articleIds) }
    : await matchArticles(context.db, query, articleIds, { atHand: candidates, mostRead: MOST_PASSAGES_READ, signal });
  const passages = uniqBy(candidates, ({ id, articleId }) => (eachOnce ? articleId : id))
    .filter(({ articleId }) => near.has(articleId))
    .sort((a, b) => Number(exact.has(b.articleId)) - Number(exact.has(a.articleId)));
  const labelled = async (chosen: Passage[]): Promise<Hit[]> =>
    (await withArticles(context, chosen)).map((found) => ({ ...found, near: !exact.has(found.articleId) }));
  if (order === 'date') return pageOfList(byDate(await labelled(passages)), request);
  const { items, next } = pageOfList(passages, request);
  return { items: await labelled(items), next };
}

export function hitOf({ articleId, text, score, near, article: { url, title, publisher, publishedAt, tier } }: Hit) {
  return { articleId, url, title, publisher, publishedAt, tier, passage: text, score, near };
}
