import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { execute, sql } from '@/lib/db/sql';
import { mergeMarks } from './move-marks';

/** Moves a story's reports, marks and thread to another. Its id goes on leading there. Call it as the story writer. */
export async function mergeInto(
  tx: Db,
  { events }: Pick<Context, 'events'>,
  from: string,
  into: string,
): Promise<void> {
  await tx.article.updateMany({ where: { storyId: from }, data: { storyId: into } });
  await tx.story.updateMany({ where: { OR: [{ id: from }, { mergedInto: from }] }, data: { mergedInto: into } });
  await execute(
    tx,
    sql`UPDATE stories SET thread_id = (SELECT coalesce(nullif(thread_id, ${from}), id) FROM stories
        WHERE id = ${into}) WHERE thread_id = ${from}`,
  );
  await mergeMarks(tx, from, into);
  await tx.note.deleteMany({ where: { storyId: from } });
  events.record(tx, [{ kind: 'story_merged', subjectId: from, otherId: into }]);
}
