import { z } from 'zod';
import { type ArticleSummary, summariesById } from '@/lib/articles/article-summary';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { type Sql, sql } from '@/lib/db/sql';
import { type EntityRef, getEntity } from '@/lib/entities/entities';
import { type Cursor, endOfLog, subjectsAfter } from '@/lib/events/events';
import { getThread, titleOfThread } from '@/lib/headlines/threads';
import { nameOfSource } from '@/lib/sources/list-sources';
import { oneLine } from '@/lib/text/strings';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { matchingArticles, requireWords, type Watch } from './matching-articles';
import { loadMutes } from './mutes';

export const MAX_FOLLOWED_SEARCHES = 30;
export interface FollowedMatches {
  id: string;
  query: string;
  sourceId: string;
  threadId: string;
  feedKey: string;
  /** Its words, or the name of what it follows, and the source that it is limited to. */
  label: string;
  entity: EntityRef | null;
  /** The articles that have been indexed since the person last marked it seen, newest first. */
  articleIds: string[];
}

export const followRequest = z.object({
  q: z.string().max(200).default(''),
  source: z.string().max(40).default(''),
  entity: z.string().max(40).default(''),
  thread: z.string().max(40).default(''),
});

export async function followSearch(
  db: Db,
  userId: string,
  { q = '', source: sourceId = '', entity = '', thread = '' }: Partial<z.infer<typeof followRequest>>,
): Promise<void> {
  const query = oneLine(q);
  const entityId = entity && (await getEntity(db, entity)).id;
  const threadId = thread && (await getThread(db, thread)).id;
  if (!entityId && !threadId) requireWords(query);
  if ((await db.followedSearch.count({ where: { userId } })) >= MAX_FOLLOWED_SEARCHES) {
    throw new BroadsheetError('conflict', `You can follow up to ${MAX_FOLLOWED_SEARCHES} searches. Drop one first.`);
  }
  await db.followedSearch.createMany({
    data: { id: newId(), userId, query, sourceId, entityId, threadId, seenEvent: await endOfLog(db) },
    skipDuplicates: true,
  });
}

/** The id of a person's follow of a thread, if they have one. */
export async function followOfThread(db: Db, userId: string, threadId: string): Promise<string | undefined> {
  return (await db.followedSearch.findFirst({ where: { userId, threadId } }))?.id;
}

/** The id of a person's follow of these words, if they have one. */
export async function followOfSearch(db: Db, userId: string, q: string, sourceId = ''): Promise<string | undefined> {
  const where = { userId, query: oneLine(q), sourceId, entityId: '', threadId: '' };
  return (await db.followedSearch.findFirst({ where }))?.id;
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

async function labelOfThread(db: Db, threadId: string): Promise<string> {
  const title = await titleOfThread(db, threadId);
  return title === null ? 'An erased thread' : `Thread: ${withoutMarkers(title)}`;
}

export async function describeFollow(
  db: Db,
  { query, entityId, sourceId, threadId }: Watch,
): Promise<Pick<FollowedMatches, 'label' | 'entity'>> {
  const entity = entityId ? await getEntity(db, entityId).catch(() => null) : null;
  const subject = threadId
    ? await labelOfThread(db, threadId)
    : withoutMarkers(entity?.name ?? (query || 'An erased name'));
  return { entity, label: sourceId ? `${subject}, only from ${await nameOfSource(db, sourceId)}` : subject };
}

/** A story that a reviewer puts into a thread is new to that thread, however old its reports are. */
function unseenBy({ seenEvent, threadId }: { seenEvent: Cursor; threadId: string }): Sql {
  const indexed = subjectsAfter(seenEvent, 'article_indexed', 'text');
  if (!threadId) return indexed;
  return sql`${indexed} UNION SELECT id FROM articles WHERE story_id IN (${subjectsAfter(seenEvent, 'story_threaded')})`;
}

export async function followedSearches(db: Db, userId: string): Promise<FollowedMatches[]> {
  const searches = await db.followedSearch.findMany({ where: { userId }, orderBy: { id: 'asc' } });
  if (searches.length === 0) return [];
  const mutes = await loadMutes(db, userId);
  return Promise.all(
    searches.map(async (search) => ({
      ...search,
      ...(await describeFollow(db, search)),
      articleIds: await matchingArticles(db, search, mutes, { among: unseenBy(search) }),
    })),
  );
}

const IN_A_FEED = 50;

export async function followedFeed(db: Db, feedKey: string): Promise<{ label: string; articles: ArticleSummary[] }> {
  const search = await db.followedSearch.findFirst({ where: { feedKey, user: { disabled: false } } });
  if (!search) throw new BroadsheetError('not_found', 'There is no such feed. Its search may have been dropped.');
  const articles = await summariesById(
    db,
    await matchingArticles(db, search, await loadMutes(db, search.userId), { limit: IN_A_FEED }),
  );
  return {
    ...(await describeFollow(db, search)),
    articles: [...articles.values()].sort((a, b) => b.rankedAt.getTime() - a.rankedAt.getTime()),
  };
}
