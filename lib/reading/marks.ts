import { uniqBy } from 'es-toolkit';
import { idsOf } from '@/lib/core/collections';
import { MINUTE } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { execute, select, type Sql, sql } from '@/lib/db/sql';
import { type Cursor, endOfLog } from '@/lib/events/events';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import { rankStories } from '@/lib/headlines/rank';
import { storiesById, type Story } from '@/lib/headlines/stories';
import { loadMutes, rankUnmuted } from './mutes';

/** Pages opened within this of each other are one visit. */
export const VISIT_GAP = 30 * MINUTE;

export interface Mark {
  read: boolean;
  saved: boolean;
}

/** Records that a person is here, and gives where the log of events ended when their visit before this one did. */
export async function recordVisit(db: Db, userId: string, now = new Date()): Promise<Cursor | null> {
  const { lastSeenAt, lastSeenEvent, lastVisitEvent } = await db.user.findUniqueOrThrow({
    where: { id: userId },
    select: { lastSeenAt: true, lastSeenEvent: true, lastVisitEvent: true },
  });
  const away = now.getTime() - (lastSeenAt?.getTime() ?? 0);
  const previous = away > VISIT_GAP ? lastSeenEvent : lastVisitEvent;
  if (away > MINUTE)
    await db.user.updateMany({
      where: { id: userId },
      data: { lastSeenAt: now, lastSeenEvent: await endOfLog(db), lastVisitEvent: previous },
    });
  return previous;
}

async function saveStoryMarks(
  db: Db,
  userId: string,
  storyIds: string[],
  { read, saved }: Partial<Mark>,
): Promise<void> {
  await execute(
    db,
    sql`INSERT INTO story_marks AS mark (user_id, story_id, read, saved)
      SELECT DISTINCT ${userId}::text, coalesce(merged_into, id), ${read ?? false}::bool, ${saved ?? false}::bool
      FROM stories WHERE id = ANY(${storyIds}::text[])
      ON CONFLICT (user_id, story_id) DO UPDATE SET read = coalesce(${read ?? null}::bool, mark.read),
        saved = coalesce(${saved ?? null}::bool, mark.saved)`,
  );
}

async function saveArticleMarks(db: Db, userId: string, which: Sql, { read, saved }: Partial<Mark>): Promise<void> {
  await execute(
    db,
    sql`INSERT INTO article_marks AS mark (user_id, article_id, read, starred)
      SELECT ${userId}::text, id, ${read ?? false}::bool, ${saved ?? false}::bool FROM articles WHERE ${which}
      ORDER BY id
      ON CONFLICT (user_id, article_id) DO UPDATE SET read = coalesce(${read ?? null}::bool, mark.read),
        starred = coalesce(${saved ?? null}::bool, mark.starred)`,
  );
}

const storiesWithStar = (userId: string): Sql =>
  sql`SELECT story_id FROM article_marks JOIN articles ON id = article_id WHERE user_id = ${userId} AND starred
      AND story_id IS NOT NULL`;

/** The reports that give these stories their headlines, with this reader's mutes. A story that is all muted has its own. */
async function leadsSeenBy(db: Db, userId: string, storyIds: string[]): Promise<string[]> {
  const stories = await db.story.findMany({ where: { id: { in: storyIds } } });
  const reports = await reportsOfStories(
    db,
    stories.map(({ id, mergedInto }) => mergedInto ?? id),
  );
  const unmuted = await rankUnmuted(db, reports, null, await loadMutes(db, userId));
  return uniqBy([...unmuted, ...rankStories(reports, null)], ({ id }) => id).map(({ lead }) => lead.id);
}

/** Reading a story marks its reports so far. Saving it stars the one that headed it for this reader, unless one has a star. */
export async function markStories(
  db: Db,
  userId: string,
  storyIds: string[],
  { read, saved }: Partial<Mark>,
): Promise<void> {
  await saveStoryMarks(db, userId, storyIds, { read, saved });
  const inStories = sql`story_id IN (SELECT coalesce(merged_into, id) FROM stories WHERE id = ANY(${storyIds}::text[]))`;
  if (read !== undefined) await saveArticleMarks(db, userId, inStories, { read });
  if (saved === false) await saveArticleMarks(db, userId, inStories, { saved });
  if (!saved) return;
  const leads = sql`id = ANY(${await leadsSeenBy(db, userId, storyIds)}::text[])
    AND story_id NOT IN (${storiesWithStar(userId)})`;
  await saveArticleMarks(db, userId, leads, { saved });
}

/** A report marks its story, which stays saved while any of its reports has a star. */
export async function markArticles(
  db: Db,
  userId: string,
  articleIds: string[],
  { read, saved }: Partial<Mark>,
): Promise<void> {
  const these = sql`id = ANY(${articleIds}::text[])`;
  await saveArticleMarks(db, userId, these, { read, saved });
  const stories = await select<{ id: string; hasStar: boolean }>(
    db,
    sql`SELECT DISTINCT story_id AS id, story_id IN (${storiesWithStar(userId)}) AS "hasStar" FROM articles
      WHERE ${these} AND story_id IS NOT NULL`,
  );
  if (read !== undefined) await saveStoryMarks(db, userId, idsOf(stories), { read });
  if (saved !== undefined)
    await saveStoryMarks(db, userId, idsOf(stories.filter(({ hasStar }) => hasStar === saved)), { saved });
}

export async function marksOn(db: Db, userId: string, storyIds: string[]): Promise<Map<string, Mark>> {
  const marks = await select<Mark & { id: string }>(
    db,
    sql`SELECT story_id AS id, read, saved FROM story_marks WHERE user_id = ${userId} AND story_id = ANY(${storyIds}::text[])`,
  );
  return new Map(marks.map(({ id, ...mark }) => [id, mark]));
}

/** A person's saved or read stories, newest first. */
export async function markedStories(
  db: Db,
  userId: string,
  which: keyof Mark,
  { limit, offset }: { limit: number; offset: number },
): Promise<Story[]> {
  const marks = await db.storyMark.findMany({
    where: { userId, [which]: true, story: { articles: { some: {} } } },
    orderBy: { storyId: 'desc' },
    take: limit,
    skip: offset,
  });
  return (
    await storiesById(
      db,
      marks.map(({ storyId }) => storyId),
    )
  ).sort((a, b) => (a.id < b.id ? 1 : -1));
}
