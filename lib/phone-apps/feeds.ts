import { idsOf } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { newsFirst } from '@/lib/headlines/shelves';
import { currentEdition } from '@/lib/reading/edition';
import { describeFollow, dropSearch } from '@/lib/reading/followed-searches';
import { matchingArticles } from '@/lib/reading/matching-articles';
import { loadMutes, rankUnmuted, setSourceMuted } from '@/lib/reading/mutes';

export const TOP_FEED = 'top';
/** Holds the starred items whose own feed is muted or gone. An app fails on an item whose feed is not listed. */
export const SAVED_FEED = 'saved';
const TOP_STORIES = 10;
const FOLLOWED_DAYS = 7;
const MOST_FOLLOWED = 200;

export interface Feed {
  /** `TOP_FEED`, `SAVED_FEED`, or the id of a follow or a source. */
  id: string;
  kind: 'top' | 'saved' | 'follow' | 'source';
  title: string;
  folder: string;
  /** On this site. A source's own address may be a secret. */
  path: string;
}

async function hasStarsOutside(db: Db, userId: string, feeds: Feed[]): Promise<boolean> {
  const listed = idsOf(feeds);
  const found = await select(
    db,
    sql`SELECT 1 AS found FROM article_marks mark JOIN articles a ON a.id = mark.article_id
      WHERE mark.user_id = ${userId} AND mark.starred AND (a.source_id <> ALL(${listed}::text[])
        OR a.id IN (SELECT article_id FROM picked_items WHERE user_id = ${userId} AND feed <> ALL(${listed}::text[])))
      LIMIT 1`,
  );
  return found.length > 0;
}

export async function feedsOf(db: Db, userId: string): Promise<Feed[]> {
  const feeds: Feed[] = [{ id: TOP_FEED, kind: 'top', title: 'Top stories', folder: 'Broadsheet', path: '/' }];
  for (const follow of await db.followedSearch.findMany({ where: { userId }, orderBy: { id: 'asc' } })) {
    const { label } = await describeFollow(db, follow);
    feeds.push({
      id: follow.id,
      kind: 'follow',
      title: label,
      folder: 'Broadsheet',
      path: `/following?feed=${follow.id}`,
    });
  }
  const sources = await db.source.findMany({
    where: { removedAt: null, format: { not: 'catalogue' }, mutes: { none: { userId } } },
    select: { id: true, title: true, topic: true, publisher: { select: { name: true } } },
    orderBy: { id: 'asc' },
  });
  for (const { id, title, topic, publisher } of sources)
    feeds.push({
      id,
      kind: 'source',
      title: title || publisher.name,
      folder: topic || 'Sources',
      path: `/sources/${id}`,
    });
  if (await hasStarsOutside(db, userId, feeds))
    feeds.push({
      id: SAVED_FEED,
      kind: 'saved',
      title: 'Saved from other feeds',
      folder: 'Broadsheet',
      path: '/saved',
    });
  return feeds;
}

async function newTopReports(db: Db, userId: string): Promise<string[]> {
  const { reports, at } = await currentEdition(db);
  const top = newsFirst(await rankUnmuted(db, reports, at.getTime(), await loadMutes(db, userId))).slice(
    0,
    TOP_STORIES,
  );
  const picked = await db.article.findMany({
    where: { storyId: { in: idsOf(top) }, pickedItems: { some: { userId, feed: TOP_FEED } } },
    select: { storyId: true },
  });
  return top.filter(({ id }) => !picked.some(({ storyId }) => storyId === id)).map(({ lead }) => lead.id);
}

async function followedArticles(db: Db, userId: string, id: string): Promise<string[]> {
  const follow = await db.followedSearch.findUniqueOrThrow({ where: { id } });
  const among = sql`SELECT id FROM articles WHERE ranked_at > ${fromNow(-FOLLOWED_DAYS * DAY)}`;
  return matchingArticles(db, follow, await loadMutes(db, userId), { among, limit: MOST_FOLLOWED });
}

/** Adds what now belongs in the top stories and the follows. What was picked before stays. */
export async function pickItems(db: Db, userId: string, feeds: Feed[]): Promise<void> {
  for (const { id: feed, kind } of feeds.filter((one) => one.kind === 'top' || one.kind === 'follow')) {
    const articleIds = await (kind === 'top' ? newTopReports(db, userId) : followedArticles(db, userId, feed));
    const data = articleIds.map((articleId) => ({ id: newId(), userId, feed, articleId }));
    await db.pickedItem.createMany({ data, skipDuplicates: true });
  }
}

/** For this person only: the desk keeps the source. */
export async function leaveFeed(db: Db, userId: string, { id, kind }: Feed): Promise<void> {
  if (kind === 'top') throw new BroadsheetError('forbidden', 'The top stories cannot be removed.');
  if (kind === 'saved') throw new BroadsheetError('forbidden', 'This feed goes when its items lose their stars.');
  await (kind === 'follow' ? dropSearch(db, userId, id) : setSourceMuted(db, userId, id, true));
}
