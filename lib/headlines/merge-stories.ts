import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { execute, sql } from '@/lib/db/sql';
import { mergeMarks } from './move-marks';
import { handOverThread, isPublicStory, nameAfterPublicStory } from './move-threads';
import { resolveThreadId } from './threads';

/** Moves a story's reports, marks, thread and chosen section to another. Its id goes on leading there. Call it as the story writer. */
export async function mergeInto(
  tx: Db,
  { events }: Pick<Context, 'events'>,
  from: string,
  into: string,
): Promise<void> {
  const wasPublic = await isPublicStory(tx, from);
  await handOverThread(tx, from, into);
  await tx.article.updateMany({ where: { storyId: from }, data: { storyId: into } });
  await tx.story.updateMany({ where: { OR: [{ id: from }, { mergedInto: from }] }, data: { mergedInto: into } });
  if (wasPublic) await nameAfterPublicStory(tx, await resolveThreadId(tx, into));
  await execute(
    tx,
    sql`UPDATE stories SET section = (SELECT section FROM stories WHERE id = ${from})
      WHERE id = ${into} AND section IS NULL`,
  );
  await mergeMarks(tx, from, into);
  await tx.note.deleteMany({ where: { storyId: from } });
  events.record(tx, [{ kind: 'story_merged', subjectId: from, otherId: into }]);
}
