import { chunk } from 'es-toolkit';
import { idsOf } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { PART_BYTES } from '@/lib/db/stage-bytes';

export interface SightingFilter {
  source?: string;
  from?: Date;
  /** The time to stop at. */
  to?: Date;
}

export interface SightedOriginal {
  archiveUid: string;
  sourceId: string;
  /** Where it was met, which may hold its source's key. */
  url: string | null;
  articleUrl: string | null;
  title: string | null;
  contentType: string | null;
  seenAt: Date;
  length: number;
  /** The first bytes, which for most originals are all of them. */
  head: Uint8Array;
}

/** Together they bound one read to about 6 MB. */
const SIGHTINGS_PER_READ = 100;
const HEAD_BYTES = 64 * 2 ** 10;

/** Oldest first. No index gives that order, so it is asked for once and not page by page. */
export async function listSightingIds(db: Db, { source, from, to }: SightingFilter): Promise<string[]> {
  const sightings = await db.sighting.findMany({
    where: { erasedAt: null, sourceId: source, seenAt: { gte: from, lt: to } },
    select: { id: true },
    orderBy: [{ seenAt: 'asc' }, { id: 'asc' }],
  });
  return idsOf(sightings);
}

/** Skips those that were erased since they were listed. It opens no transaction, which would hold up the embedded store. */
export async function* readSightings(db: Db, ids: string[]): AsyncGenerator<SightedOriginal> {
  for (const some of chunk(ids, SIGHTINGS_PER_READ))
    yield* await select<SightedOriginal>(
      db,
      sql`SELECT s.archive_uid AS "archiveUid", s.source_id AS "sourceId", s.url, a.url AS "articleUrl",
          coalesce(nullif(s.title, ''), a.title) AS title, s.content_type AS "contentType", s.seen_at AS "seenAt",
          octet_length(o.content) AS length, substring(o.content FROM 1 FOR ${HEAD_BYTES}::int) AS head
        FROM sightings s JOIN raw_archive o USING (archive_uid) LEFT JOIN articles a ON a.id = s.article_id
        WHERE s.id = ANY(${some}::text[]) AND s.erased_at IS NULL AND o.content IS NOT NULL ORDER BY s.seen_at, s.id`,
    );
}

/** An original's bytes, a part at a time, so that a long one is never in memory whole. */
export async function* readParts(db: Db, { archiveUid, length, head }: SightedOriginal): AsyncGenerator<Uint8Array> {
  yield head;
  for (let start = head.length; start < length; start += PART_BYTES) {
    const [row] = await select<{ part: Uint8Array | null }>(
      db,
      sql`SELECT substring(content FROM ${start + 1}::int FOR ${PART_BYTES}::int) AS part
        FROM raw_archive WHERE archive_uid = ${archiveUid}`,
    );
    if (!row?.part) throw new BroadsheetError('conflict', 'Something was erased during the export. Run it again.');
    yield row.part;
  }
}
