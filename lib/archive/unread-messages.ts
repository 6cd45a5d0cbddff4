import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { MAIL_HEADERS } from '@/lib/sources/parse/item';

/** Its subject and sender are as they came, so only an admin sees them. */
export interface UnreadMessage {
  archiveUid: string;
  subject: string;
  sender: string | null;
  seenAt: Date;
  /** Only its headers are archived. */
  isTooLarge: boolean;
}

/** A mailbox's messages that were archived and gave no article, newest first. */
export function listUnreadMessages(
  db: Db,
  sourceId: string,
  { limit, offset = 0 }: { limit: number; offset?: number },
): Promise<UnreadMessage[]> {
  return select(
    db,
    sql`SELECT archive_uid AS "archiveUid", title AS subject, author AS sender, seen_at AS "seenAt",
          content_type = ${MAIL_HEADERS} AS "isTooLarge"
        FROM sightings s WHERE source_id = ${sourceId} AND article_id IS NULL AND erased_at IS NULL
          AND NOT EXISTS (SELECT FROM sightings later WHERE later.archive_uid = s.archive_uid
            AND later.source_id = s.source_id AND later.article_id IS NOT NULL)
        ORDER BY seen_at DESC, id LIMIT ${limit} OFFSET ${offset}`,
  );
}
