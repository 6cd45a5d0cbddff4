import { unique } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { join, select, type Sql, sql } from '@/lib/db/sql';
import { resolveEntityId } from '@/lib/entities/entities';
import { obeyOperators } from '@/lib/search/obey-operators';
import { parseQuery } from '@/lib/search/parse-query';
import { within } from '@/lib/search/scope';
import { termsOf } from '@/lib/text/terms';
import { mutedBy, type Mutes } from './mutes';

/** What somebody follows. Each part is empty unless it narrows the match. */
export interface Watch {
  query: string;
  entityId: string;
  sourceId: string;
}

/** How many of the newest matching passages are looked at. */
const MOST_MATCHES = 500;

export function requireWords(query: string): void {
  const { words, phrases } = parseQuery(query);
  if (termsOf(words).length + phrases.length === 0)
    throw new BroadsheetError('invalid_input', 'That search has no word to look for.');
}

/**
 * The articles that match, newest first, `among` those that a query names. It is stricter than the search page, since
 * nobody wants to be told of a near miss: a passage must hold every word.
 */
export async function matchingArticles(
  db: Db,
  { query, entityId, sourceId }: Watch,
  mutes: Mutes,
  among?: Sql,
): Promise<string[]> {
  const parsed = parseQuery(query);
  const entity = entityId && (await resolveEntityId(db, entityId));
  const conditions = [
    within({ required: termsOf(parsed.words), sourceIds: sourceId ? [sourceId] : undefined }),
    sql`a.source_id <> ALL(${mutes.sourceIds}::text[])`,
    ...(among ? [sql`p.article_id IN (${among})`] : []),
    ...(entity
      ? [
          sql`p.article_id IN (SELECT article_id FROM mentions JOIN entities e ON e.id = entity_id WHERE e.id = ${entity} OR e.maker_id = ${entity})`,
        ]
      : []),
  ];
  const passages = await select<{ articleId: string; title: string; text: string }>(
    db,
    sql`SELECT a.id AS "articleId", a.title, ${parsed.phrases.length > 0 ? sql`p.text` : sql`''`} AS text FROM passages p JOIN articles a ON a.id = p.article_id
      WHERE ${join(conditions, ' AND ')} ORDER BY p.id DESC LIMIT ${MOST_MATCHES}`,
  );
  const isMuted = mutedBy(mutes.words);
  return unique(
    (
      await obeyOperators(
        db,
        parsed,
        passages.filter(({ title }) => !isMuted(title)),
      )
    ).map(({ articleId }) => articleId),
  );
}
