// A thread is the stories of one running affair. It has the id of one of them, and so a story that stands alone is a
// thread of one.
import { groupBy, idsOf } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { select, type Sql, sql } from '@/lib/db/sql';
import { reportsOfStories } from './load-reports';
import { rankStories } from './rank';
import type { Ranked } from './stories';

export const threadOf = ({ id, reports }: Ranked): string => reports[0]?.threadId ?? id;

/** The strongest story of each running affair, with the others under it. `ranked` is best first. */
export function nestThreads(ranked: readonly Ranked[]): Map<Ranked, Ranked[]> {
  return new Map([...groupBy(ranked, threadOf).values()].map(([strongest, ...others]) => [strongest, others]));
}

/** A query for the ids of its stories. */
export const storiesInThread = (threadId: string): Sql =>
  sql`SELECT id FROM stories WHERE merged_into IS NULL AND (thread_id = ${threadId} OR id = ${threadId} AND thread_id IS NULL)`;

/** The thread that a story is in now. A thread keeps its id when the story that gave it is erased or hidden. */
export async function resolveThreadId(db: Db, storyId: string): Promise<string> {
  const [story] = await select<{ threadId: string }>(
    db,
    sql`SELECT coalesce(thread_id, id) AS "threadId" FROM stories
      WHERE id = (SELECT coalesce(merged_into, id) FROM stories WHERE id = ${storyId})`,
  );
  return story?.threadId ?? storyId;
}

const beganAt = ({ reports }: Ranked): number => reports[0]?.at ?? 0;

/** In the order of their first reports. */
export async function storiesOfThread(db: Db, threadId: string): Promise<Ranked[]> {
  const ids = idsOf(await select<{ id: string }>(db, storiesInThread(threadId)));
  const stories = rankStories(await reportsOfStories(db, ids), null);
  return stories.sort((a, b) => beganAt(a) - beganAt(b) || (a.id < b.id ? -1 : 1));
}

/** By its own id, or by that of any of its stories. */
export async function getThread(db: Db, givenId: string): Promise<{ id: string; stories: Ranked[] }> {
  const id = await resolveThreadId(db, givenId);
  const stories = await storiesOfThread(db, id);
  if (stories.length === 0) throw new BroadsheetError('not_found', 'There is no thread with that id.');
  return { id, stories };
}

/** The headline of its first story. Null once all its stories are erased. */
export async function titleOfThread(db: Db, threadId: string): Promise<string | null> {
  const [first] = await storiesOfThread(db, threadId);
  if (!first) return null;
  return (await db.article.findUnique({ where: { id: first.lead.id }, select: { title: true } }))?.title ?? null;
}

/** The ids of the threads whose stories were last reported on. */
export async function latestThreads(db: Db, limit: number): Promise<string[]> {
  const threads = await select<{ id: string }>(
    db,
    sql`SELECT s.thread_id AS id FROM stories s JOIN articles a ON a.story_id = s.id WHERE s.thread_id IS NOT NULL
      GROUP BY 1 ORDER BY max(a.ranked_at) DESC, 1 LIMIT ${limit}`,
  );
  return idsOf(threads);
}

/** How it began and where it stands: the first of its stories, and the latest. */
export function landmarksOf<T>(stories: readonly T[], count: number): T[] {
  return [...stories.slice(0, 1), ...stories.slice(1).slice(1 - count)];
}
