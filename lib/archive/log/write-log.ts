import { randomBytes } from 'node:crypto';
import type { Context } from '@/lib/context/context';
import { MINUTE } from '@/lib/core/time';
import type { Db, Store } from '@/lib/db/client';
import { insertRows } from '@/lib/db/insert-rows';
import { lock, lockShared } from '@/lib/db/locks';
import { execute, select, sql } from '@/lib/db/sql';
import { waitWhileCrawlsFlood } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import { originOf } from '@/lib/sources/address';
import { formatLeaf, type LeafKind, leafOf, type LoggedSighting } from './leaf';
import { LOGGED_SIGHTING } from './logged-sighting';
import { logSize, readTree } from './read-tree';
import { loadSigningKey } from './signing-key';

/** Few enough that the embedded store's readers hardly wait. */
const LEAVES_PER_TRANSACTION = 500;
/** In a rush of crawls, the log waits this long at most, so that the front page comes first. */
const LONGEST_GATHERING = MINUTE;
const SALT_BYTES = 32;

interface Waiting extends LoggedSighting {
  sightingId: string;
  kind: LeafKind;
  isLate: boolean;
  address: string | null;
  /** Only where there is no `address`. It may hold a key. */
  url: string | null;
}

/** One that is older than the log is given its article's address, unless the article has moved since. */
function takeFromBacklog(tx: Db): Promise<Waiting[]> {
  return select(
    tx,
    sql`WITH taken AS (
          DELETE FROM log_backlog WHERE ctid = ANY(ARRAY(
            SELECT ctid FROM log_backlog ORDER BY at, kind DESC, sighting_id LIMIT ${LEAVES_PER_TRANSACTION}))
          RETURNING *)
        SELECT sighting_id AS "sightingId", kind, is_late AS "isLate", ${LOGGED_SIGHTING},
          coalesce(address, (SELECT url FROM articles WHERE id = s.article_id AND url_key = s.url_key)) AS address,
          CASE WHEN address IS NULL THEN s.url END AS url
        FROM taken JOIN sightings s ON s.id = sighting_id JOIN raw_archive o ON o.archive_uid = s.archive_uid
        ORDER BY at, kind DESC, sighting_id`,
  );
}

function saltFor({ sightingId, kind, erasedAt, address, url }: Waiting) {
  if (kind !== 'sighting' || erasedAt !== null) return null;
  return { sightingId, salt: randomBytes(SALT_BYTES).toString('hex'), address: address ?? originOf(url ?? '') };
}

/** Gives the number of leaves that it added. */
async function appendBatch(tx: Db): Promise<number> {
  // An erasure holds the first of these, so it cannot miss a salt that is being written.
  await lockShared(tx, 'ingest');
  await lock(tx, 'log');
  const waiting = await takeFromBacklog(tx);
  if (waiting.length === 0) return 0;
  const tree = await readTree(tx, await logSize(tx));
  // From its first leaf on, any copy of the log has the key.
  if (tree.size === 0) await loadSigningKey(tx);
  const now = new Date().toISOString();
  const salts = waiting.map(saltFor);
  const leaves = waiting.map((entry, index) => {
    const { sightingId, kind, isLate } = entry;
    const leaf = formatLeaf({ ...leafOf(kind, entry, salts[index] ?? null), ...(isLate && { 'logged-later': now }) });
    const position = tree.size;
    return { position, sightingId, kind, leaf, hashes: tree.append(leaf) };
  });
  await execute(tx, insertRows('log_leaves', leaves));
  const kept = salts.filter((salt) => salt !== null);
  if (kept.length > 0) await execute(tx, insertRows('log_salts', kept));
  return leaves.length;
}

/** Gives a leaf to all that waits for one. A batch is one transaction, and writers take turns. */
export async function writeLog({ transaction }: Store, signal?: AbortSignal): Promise<void> {
  while ((await transaction(appendBatch)) === LEAVES_PER_TRANSACTION) signal?.throwIfAborted();
}

export const LOG_JOB: JobHandler<'log', Context> = {
  concurrency: 1,
  async run(context, _, signal) {
    await waitWhileCrawlsFlood(context.db, LONGEST_GATHERING, signal);
    await writeLog(context, signal);
  },
};
