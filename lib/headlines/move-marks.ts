import type { Db } from '@/lib/db/client';
import { execute, sql } from '@/lib/db/sql';

/**
 * After a split, lets each reader's marks follow the reports that they saw. A saved story follows the report that has
 * their star, or else `leadId`, which gave it its headline.
 */
export async function splitMarks(tx: Db, from: string, into: string, leadId: string): Promise<void> {
  const starred = sql`SELECT a.story_id FROM article_marks star JOIN articles a ON a.id = star.article_id
    WHERE star.user_id = mark.user_id AND star.starred AND a.story_id IN (${from}, ${into})`;
  await execute(
    tx,
    sql`INSERT INTO story_marks (user_id, story_id, read, saved)
      SELECT mark.user_id, part, mark.read, mark.saved AND (part IN (${starred})
          OR NOT EXISTS (${starred}) AND part = (SELECT story_id FROM articles WHERE id = ${leadId}))
        FROM story_marks mark, unnest(ARRAY[${from}, ${into}]::text[]) part WHERE mark.story_id = ${from}
      ON CONFLICT (user_id, story_id) DO UPDATE SET saved = excluded.saved`,
  );
}

export async function mergeMarks(tx: Db, from: string, into: string): Promise<void> {
  await execute(
    tx,
    sql`WITH moved AS (DELETE FROM story_marks WHERE story_id = ${from} RETURNING *)
      INSERT INTO story_marks (user_id, story_id, read, saved) SELECT user_id, ${into}, read, saved FROM moved
      ON CONFLICT (user_id, story_id) DO UPDATE SET saved = story_marks.saved OR excluded.saved`,
  );
}
