import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
import { type Cursor, endOfLog } from '@/lib/events/events';
import type { Story } from '@/lib/headlines/stories';
import { VISIT_GAP } from './marks';

export interface News {
  /** The story itself began, or was put into the thread. */
  isNew: boolean;
  newReports: number;
}

/**
 * Records that a person looks at a thread, and gives where the log ended when they last did. That stays the same for
 * the length of a visit, so that going Back to the page does not clear what is new. At a first look, nothing is new.
 */
export async function recordLook(db: Db, userId: string, threadId: string, now = new Date()): Promise<Cursor> {
  const end = await endOfLog(db);
  const last = await db.threadVisit.findUnique({ where: { userId_threadId: { userId, threadId } } });
  const isSameVisit = last && now.getTime() - last.seenAt.getTime() <= VISIT_GAP;
  const previous = (isSameVisit ? last.previousEvent : last?.seenEvent) ?? end;
  await execute(
    db,
    sql`INSERT INTO thread_visits (user_id, thread_id, seen_at, seen_event, previous_event)
      VALUES (${userId}, ${threadId}, ${now}, ${end}, ${previous}) ON CONFLICT (user_id, thread_id)
      DO UPDATE SET seen_at = excluded.seen_at, seen_event = excluded.seen_event, previous_event = excluded.previous_event`,
  );
  await db.followedSearch.updateMany({ where: { userId, threadId }, data: { seenEvent: end } });
  return previous;
}

/** By story, for those that have any. */
export async function newsSince(db: Db, since: Cursor, stories: readonly Story[]): Promise<Map<string, News>> {
  const events = await select<{ kind: string; storyId: string; otherId: string }>(
    db,
    sql`SELECT kind, subject_id AS "storyId", other_id AS "otherId" FROM events WHERE id > ${since}
      AND kind IN ('story_formed', 'story_threaded', 'story_joined') AND subject_id = ANY(${idsOf(stories)}::text[])`,
  );
  const news = new Map<string, News>();
  for (const { id, articles } of stories) {
    const own = events.filter(({ storyId }) => storyId === id);
    const isNew = own.some(({ kind }) => kind !== 'story_joined');
    const newReports = articles.filter((article) => own.some(({ otherId }) => otherId === article.id)).length;
    if (isNew || newReports > 0) news.set(id, { isNew, newReports });
  }
  return news;
}
