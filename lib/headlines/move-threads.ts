// Moves stories between threads. Call these as the story writer. Visitors see a thread's id, so it is that of a public
// story whenever the thread has one.
import type { Db } from '@/lib/db/client';
import { execute, select, type Sql, sql } from '@/lib/db/sql';
import { resolveThreadId, storiesInThread } from './threads';

interface Member {
  id: string;
  isPublic: boolean;
}

/** Those of the stories that have a report, the public ones first. */
function withReports(tx: Db, storyIds: Sql): Promise<Member[]> {
  return select(
    tx,
    sql`SELECT story_id AS id, bool_or(s.visibility = 'public') AS "isPublic"
      FROM articles a JOIN sources s ON s.id = a.source_id WHERE story_id IN (${storyIds}) GROUP BY 1 ORDER BY 2 DESC, 1`,
  );
}

export const membersOf = (tx: Db, threadId: string): Promise<Member[]> => withReports(tx, storiesInThread(threadId));

export async function isPublicStory(tx: Db, storyId: string): Promise<boolean> {
  const [story] = await withReports(tx, sql`${storyId}`);
  return story?.isPublic ?? false;
}

/** Gives a thread's stories, follows, alerts and visits to another id, which may already have some. */
async function renameThread(tx: Db, from: string, to: string): Promise<void> {
  if (from === to) return;
  await execute(tx, sql`UPDATE stories SET thread_id = nullif(${to}, id) WHERE id IN (${storiesInThread(from)})`);
  await execute(
    tx,
    sql`DELETE FROM followed_searches one USING followed_searches other
      WHERE one.thread_id = ${from} AND other.thread_id = ${to} AND one.user_id = other.user_id`,
  );
  await tx.followedSearch.updateMany({ where: { threadId: from }, data: { threadId: to } });
  await tx.subscription.updateMany({ where: { threadId: from }, data: { threadId: to } });
  await execute(
    tx,
    sql`WITH moved AS (DELETE FROM thread_visits WHERE thread_id = ${from} RETURNING *)
      INSERT INTO thread_visits (user_id, thread_id, seen_at, seen_event, previous_event)
      SELECT user_id, ${to}, seen_at, seen_event, previous_event FROM moved ON CONFLICT DO NOTHING`,
  );
}

export async function nameAfterPublicStory(tx: Db, threadId: string): Promise<void> {
  const [first] = await membersOf(tx, threadId);
  if (first?.isPublic && !(await isPublicStory(tx, threadId))) await renameThread(tx, threadId, first.id);
}

/** Those who follow the thread go on following the stories that remain. */
export async function leaveThread(tx: Db, storyId: string): Promise<void> {
  const threadId = await resolveThreadId(tx, storyId);
  const heir = (await membersOf(tx, threadId)).find(({ id }) => id !== storyId);
  if (threadId === storyId && heir) await renameThread(tx, threadId, heir.id);
  await tx.story.update({ where: { id: storyId }, data: { threadId: null } });
}

/** Moves a story out of its own thread, and into that of another story. */
export async function enterThread(tx: Db, storyId: string, otherId: string): Promise<void> {
  await leaveThread(tx, storyId);
  const threadId = await resolveThreadId(tx, otherId);
  await renameThread(tx, storyId, threadId);
  if (await isPublicStory(tx, storyId)) await nameAfterPublicStory(tx, threadId);
}

/** Before one story is merged into another, so that the thread does not lose it. */
export async function handOverThread(tx: Db, from: string, into: string): Promise<void> {
  const left = await resolveThreadId(tx, from);
  const entered = await resolveThreadId(tx, into);
  if (left === from) return renameThread(tx, from, entered === from ? into : entered);
  const members = await membersOf(tx, entered);
  const [only] = members;
  if (members.length !== 1 || only?.id !== into) return;
  // A members' story never brings a public one into a thread.
  if (!only.isPublic || (await isPublicStory(tx, from))) await renameThread(tx, entered, left);
}
