import { unique } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { type Cursor, endOfLog, subjectsAfter } from '@/lib/events/events';
import { holdsPhrase, parseQuery } from '@/lib/search/parse-query';
import { within } from '@/lib/search/scope';
import { oneLine } from '@/lib/text/strings';
import { termsOf } from '@/lib/text/terms';

export const MAX_FOLLOWED_SEARCHES = 30;
/** How many of the newest matching passages are looked at. */
const MOST_MATCHES = 200;

export interface FollowedMatches {
  id: string;
  query: string;
  /** The articles that have been indexed since the person last marked it seen, newest first. */
  articleIds: string[];
}

export async function followSearch(db: Db, userId: string, given: string): Promise<void> {
  const query = oneLine(given);
  if (termsOf(parseQuery(query).words).length === 0)
    throw new BroadsheetError('invalid_input', 'That search has no word to look for.');
  if ((await db.followedSearch.count({ where: { userId } })) >= MAX_FOLLOWED_SEARCHES) {
    throw new BroadsheetError('conflict', `You can follow up to ${MAX_FOLLOWED_SEARCHES} searches. Drop one first.`);
  }
  await db.followedSearch.createMany({
    data: { id: newId(), userId, query, seenEvent: await endOfLog(db) },
    skipDuplicates: true,
  });
}

export async function dropSearch(db: Db, userId: string, id: string): Promise<void> {
  await db.followedSearch.deleteMany({ where: { id, userId } });
}

/** `shown` is where the log ended when the matches were shown, so that later ones stay new. */
export async function markSearchSeen(db: Db, userId: string, id: string, shown?: Cursor): Promise<void> {
  await db.followedSearch.updateMany({
    where: { id, userId },
    data: { seenEvent: Math.min(shown ?? Infinity, await endOfLog(db)) },
  });
}

/** Stricter than the search page, since nobody wants to be alerted to a near miss: a passage must hold every word. */
async function arrivedSince(db: Db, query: string, seen: Cursor): Promise<string[]> {
  const { words, phrases, excluded } = parseQuery(query);
  const passages = await select<{ id: string; text: string }>(
    db,
    sql`SELECT a.id, ${phrases.length > 0 ? sql`a.title || ' ' || p.text` : sql`''`} AS text FROM passages p JOIN articles a ON a.id = p.article_id
      WHERE p.article_id IN (${subjectsAfter(seen, 'article_indexed', 'text')}) AND ${within({ required: termsOf(words), excluded: excluded.map(termsOf) })}
      ORDER BY p.id DESC LIMIT ${MOST_MATCHES}`,
  );
  return unique(
    passages.filter(({ text }) => phrases.every((phrase) => holdsPhrase(text, phrase))).map(({ id }) => id),
  );
}

export async function followedSearches(db: Db, userId: string): Promise<FollowedMatches[]> {
  const searches = await db.followedSearch.findMany({ where: { userId }, orderBy: { id: 'asc' } });
  return Promise.all(
    searches.map(async ({ id, query, seenEvent }) => ({
      id,
      query,
      articleIds: await arrivedSince(db, query, seenEvent),
    })),
  );
}
