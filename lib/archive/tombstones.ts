import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
import { stageBytes } from '@/lib/db/stage-bytes';
import { eraseFromLog } from './log/backlog';

export interface Erasure {
  /** Null when Broadsheet itself clears the sample edition. */
  userId: string | null;
  reason: string;
}

/** `address` is written only by earlier releases, whose stores still hold some. */
export type TombstoneKind = 'content' | 'address' | 'sighting' | 'article' | 'source';

/** Which of these hashes or ids have a tombstone of one of these kinds. */
export async function erasedAmong(db: Db, kinds: TombstoneKind[], names: string[]): Promise<Set<string>> {
  const rows = await select<{ hash: string }>(
    db,
    sql`SELECT hash FROM tombstones WHERE hash = ANY(${names}::text[]) AND kind = ANY(${kinds}::text[])`,
  );
  return new Set(rows.map(({ hash }) => hash));
}

export async function raiseTombstones(tx: Db, kind: TombstoneKind, names: string[], erasure: Erasure): Promise<void> {
  await tx.tombstone.createMany({ data: names.map((hash) => ({ kind, hash, ...erasure })), skipDuplicates: true });
}

/** A tombstone that says what is to go. Those of sightings only follow from these. */
export interface ErasureOrder extends Erasure {
  kind: 'content' | 'article' | 'source';
  hash: string;
}

const ORDERS = sql`SELECT kind, hash, user_id AS "userId", reason FROM tombstones t`;

/** The orders whose subject still stands, oldest first. */
export function unfinishedErasures(db: Db): Promise<ErasureOrder[]> {
  return select(
    db,
    sql`${ORDERS} WHERE kind = 'article' AND EXISTS (SELECT FROM articles WHERE id = t.hash)
        OR kind = 'content' AND EXISTS (SELECT FROM raw_archive WHERE archive_uid = t.hash AND erased_at IS NULL)
        OR kind = 'source' AND EXISTS (SELECT FROM sources WHERE id = t.hash AND (url <> '' OR removed_at IS NULL))
      ORDER BY erased_at, hash`,
  );
}

/** Every order but the sample edition's, oldest first. */
export function erasureOrders(db: Db): Promise<ErasureOrder[]> {
  return select(
    db,
    sql`${ORDERS} WHERE kind IN ('content', 'article', 'source')
      AND (user_id IS NOT NULL OR reason <> ${SAMPLE_ERASURE.reason}) ORDER BY erased_at, hash`,
  );
}

const FIRST_STANDING = sql`SELECT source_id, left(url, 600), title, published_at FROM sightings s
  WHERE s.archive_uid = o.archive_uid AND s.erased_at IS NULL ORDER BY seen_at, id LIMIT 1`;

/** Empties these sightings. Their bytes go if nobody else holds them, and otherwise take another holder's details. */
export async function burySightings(tx: Db, ids: string[], erasure: Erasure): Promise<void> {
  await raiseTombstones(tx, 'sighting', ids, erasure);
  const emptied = await tx.sighting.updateManyAndReturn({
    where: { id: { in: ids }, erasedAt: null },
    data: { erasedAt: new Date(), url: null, title: null, author: null, publishedAt: null, contentType: null },
    select: { id: true, archiveUid: true },
  });
  await eraseFromLog(tx, idsOf(emptied));
  const touched = sql`o.archive_uid = ANY(${emptied.map(({ archiveUid }) => archiveUid)}::text[]) AND o.erased_at IS NULL`;
  await execute(
    tx,
    sql`UPDATE raw_archive o SET erased_at = now(), content = NULL, source_ref = NULL, title = NULL, source_timestamp = NULL
        WHERE ${touched} AND NOT EXISTS (${FIRST_STANDING})`,
  );
  await execute(
    tx,
    sql`UPDATE raw_archive o SET (source, source_ref, title, source_timestamp) = (${FIRST_STANDING}) WHERE ${touched}`,
  );
}

/** Takes these bytes from every holder, and refuses them from then on. */
export async function buryOriginal(tx: Db, archiveUid: string, erasure: Erasure): Promise<void> {
  await raiseTombstones(tx, 'content', [archiveUid], erasure);
  const sightings = await tx.sighting.findMany({ where: { archiveUid, erasedAt: null }, select: { id: true } });
  await burySightings(
    tx,
    sightings.map(({ id }) => id),
    erasure,
  );
}

/** Bytes that went with their last holder were never themselves named, so a new sighting of them brings them back. */
export async function refillOriginal(tx: Db, archiveUid: string, content: Uint8Array): Promise<void> {
  const staged = await stageBytes(tx, content);
  await execute(
    tx,
    sql`UPDATE raw_archive o SET erased_at = NULL, content = ${staged}, (source, source_ref, title,
        source_timestamp) = (${FIRST_STANDING})
        WHERE o.archive_uid = ${archiveUid} AND o.erased_at IS NOT NULL AND EXISTS (${FIRST_STANDING})`,
  );
}

/** The tombstones that account for the emptied original `o`, newest first. */
export const TOMBSTONES_OF_ORIGINAL = sql`SELECT t.* FROM tombstones t WHERE (t.kind, t.hash) IN (
    SELECT 'content', o.archive_uid UNION ALL SELECT 'sighting', id FROM sightings WHERE archive_uid = o.archive_uid)
  ORDER BY t.erased_at DESC`;

/** Who erased an original, when and why. Null while it stands. */
export async function findErasure(db: Db, uid: string): Promise<{ by: string; erasedAt: Date; reason: string } | null> {
  const [erasure = null] = await select<{ by: string; erasedAt: Date; reason: string }>(
    db,
    sql`SELECT coalesce(u.name, u.email, 'Broadsheet') AS "by", last.erased_at AS "erasedAt", last.reason
        FROM raw_archive o, LATERAL (${TOMBSTONES_OF_ORIGINAL} LIMIT 1) last LEFT JOIN users u ON u.id = last.user_id
        WHERE o.archive_uid = ${uid} AND o.erased_at IS NOT NULL`,
  );
  return erasure;
}

/** Leaves out the sample edition's, which no person erased. */
export async function countErasedOriginals(db: Db): Promise<number> {
  const [row] = await select<{ count: number }>(
    db,
    sql`SELECT count(*)::int FROM raw_archive o, LATERAL (${TOMBSTONES_OF_ORIGINAL} LIMIT 1) last
        WHERE o.erased_at IS NOT NULL AND last.user_id IS NOT NULL`,
  );
  return row?.count ?? 0;
}

export const SAMPLE_ERASURE: Erasure = { userId: null, reason: 'The sample edition gave way to real news.' };

/**
 * A number that rises as anything but the sample edition is erased, and never falls. The last step of a source's erasure takes the source's
 * own address and title, and leaves no further tombstone, so it is counted apart.
 */
export async function erasureMark(db: Db): Promise<number> {
  const [row] = await select<{ mark: number }>(
    db,
    sql`SELECT (count(*) + count(s.id))::int AS mark FROM tombstones t
        LEFT JOIN sources s ON t.kind = 'source' AND s.id = t.hash AND s.url = '' AND s.removed_at IS NOT NULL
        WHERE t.user_id IS NOT NULL OR t.reason <> ${SAMPLE_ERASURE.reason}`,
  );
  return row?.mark ?? 0;
}
