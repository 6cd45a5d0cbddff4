import { z } from 'zod';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import { fromNow, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { formatVerifier, signCheckpoint, verifierOf } from './checkpoint';
import { consistencyRanges, inclusionRanges, type LeafRange } from './merkle';
import { logSize, readNodes, readTree } from './read-tree';
import { loadSigningKey } from './signing-key';

export const treeSize = z.coerce.number('Give the size of a checkpoint, which is its second line.').int().min(0);

export interface SignedCheckpoint {
  note: string;
  /** The public key, as NAME+ID+KEY. */
  key: string;
}

/** The size that was asked for, or else today's. */
export async function sizeWithinLog(db: Db, wanted?: number): Promise<number> {
  const size = await logSize(db);
  if (wanted === undefined || wanted <= size) return wanted ?? size;
  throw new BroadsheetError('invalid_input', `The log has only reached the size ${size}.`);
}

/** Ed25519 signs alike each time, so an earlier size gives the very note that was handed out then. */
export async function getCheckpoint(db: Db, wantedSize?: number): Promise<SignedCheckpoint> {
  const size = await sizeWithinLog(db, wantedSize);
  const root = (await readTree(db, size)).root();
  const privateKey = await loadSigningKey(db);
  return { note: signCheckpoint({ size, root }, privateKey), key: formatVerifier(verifierOf(privateKey)) };
}

/** For pages and messages that have more to say, and must not fail with the log. */
export function checkpointUnlessDamaged(db: Db): Promise<SignedCheckpoint | null> {
  return getCheckpoint(db).catch((error: unknown) => {
    if (!isBroadsheetError(error, 'conflict')) throw error;
    return null;
  });
}

const readPath = async (db: Db, nodes: LeafRange[]): Promise<string[]> =>
  (await readNodes(db, nodes)).map((hash) => hash.toString('base64'));

export const inclusionPath = (db: Db, index: number, size: number): Promise<string[]> =>
  readPath(db, inclusionRanges(index, size));

export async function proveConsistency(db: Db, from: number, to: number): Promise<{ path: string[] }> {
  if (from > to) throw new BroadsheetError('invalid_input', '`from` must not be greater than `to`.');
  return { path: await readPath(db, consistencyRanges(from, await sizeWithinLog(db, to))) };
}

export const notLoggedYet = (): BroadsheetError =>
  new BroadsheetError('busy', 'That original is still waiting for its place in the log. Try again in a moment.', {
    retryAt: fromNow(5 * SECOND),
  });

/** Of its first sighting that stands. An erased original keeps its proof, since a leaf holds nothing of it but the hash. */
export async function proveOriginal(
  db: Db,
  uid: string,
): Promise<{ leaf: string; index: number; path: string[]; note: string }> {
  const [found] = await select<{ index: number | null; leaf: string }>(
    db,
    sql`SELECT position AS index, leaf FROM sightings s
        LEFT JOIN log_leaves ON sighting_id = s.id AND kind = 'sighting'
        WHERE archive_uid = ${uid.toLowerCase()} ORDER BY position IS NULL, erased_at IS NOT NULL, position LIMIT 1`,
  );
  if (!found) throw new BroadsheetError('not_found', 'The archive has no original with that hash.');
  const { index, leaf } = found;
  if (index === null) throw notLoggedYet();
  const size = await logSize(db);
  const { note } = await getCheckpoint(db, size);
  return { leaf: Buffer.from(leaf).toString('base64'), index, path: await inclusionPath(db, index, size), note };
}
