import { chunk } from 'es-toolkit';
import { idsOf } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { join, select, type Sql, sql } from '@/lib/db/sql';
import { resolveEntityId } from '@/lib/entities/entities';
import { storiesInThread } from '@/lib/headlines/threads';
import { toTsquery } from '@/lib/search/lexemes';
import { matchArticles } from '@/lib/search/match-articles';
import { needsOne, parseQuery, type ParsedQuery, wantedBy } from '@/lib/search/parse-query';
import { within } from '@/lib/search/scope';
import { termsOf } from '@/lib/text/terms';
import { mutedBy, type Mutes } from './mutes';

/** What somebody follows. Each part is empty unless it narrows the match. */
export interface Watch {
  query: string;
  entityId: string;
  sourceId: string;
  threadId: string;
}

/** Bounds the text that is held in memory at once. */
const ARTICLES_READ_AT_ONCE = 200;

export function requireWords(query: string): void {
  if (!needsOne(parseQuery(query), ({ kind, text }) => kind === 'phrase' || termsOf(text).length > 0))
    throw new BroadsheetError('invalid_input', 'That search has no word to look for.');
}

/** Lets the index leave out most articles: a match has the longest term, which is often the rarest, of one of the wordings. */
function mayMatch(query: ParsedQuery): Sql {
  if (!needsOne(query, ({ text }) => termsOf(text).length > 0)) return sql`true`;
  const longest = wantedBy(query).flatMap(({ text }) => termsOf(text).sort((a, b) => b.length - a.length)[0] ?? []);
  return sql`p.terms @@ ${toTsquery(longest, '|')}::tsquery`;
}

/** All the articles that match, newest first, `among` those that a query names. Unlike the search page, it gives no near match. */
export async function matchingArticles(
  db: Db,
  { query, entityId, sourceId, threadId }: Watch,
  mutes: Mutes,
  { among, limit = Infinity }: { among?: Sql; limit?: number },
): Promise<string[]> {
  const parsed = parseQuery(query);
  const entity = entityId && (await resolveEntityId(db, entityId));
  const conditions = [
    mayMatch(parsed),
    within({ sourceIds: sourceId ? [sourceId] : undefined }),
    sql`a.source_id <> ALL(${mutes.sourceIds}::text[])`,
    ...(threadId ? [sql`a.story_id IN (${storiesInThread(threadId)})`] : []),
    ...(among ? [sql`p.article_id IN (${among})`] : []),
    ...(entity
      ? [
          sql`p.article_id IN (SELECT article_id FROM mentions JOIN entities e ON e.id = entity_id
              WHERE e.id = ${entity} OR e.maker_id = ${entity})`,
        ]
      : []),
  ];
  const candidates = await select<{ id: string; title: string }>(
    db,
    sql`SELECT a.id, a.title FROM passages p JOIN articles a ON a.id = p.article_id
      WHERE ${join(conditions, ' AND ')} GROUP BY a.id ORDER BY max(p.id) DESC`,
  );
  const isMuted = mutedBy(mutes.words);
  const unmuted = candidates.filter(({ title }) => !isMuted(title));
  const matches: string[] = [];
  for (const articleIds of chunk(idsOf(unmuted), ARTICLES_READ_AT_ONCE)) {
    if (matches.length >= limit) break;
    matches.push(...(await matchArticles(db, parsed, articleIds)).exact);
  }
  return matches.slice(0, limit);
}
