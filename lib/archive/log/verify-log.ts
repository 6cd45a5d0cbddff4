// The server may be running. So each comparison is made within one statement, which sees one moment.
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { type Checkpoint, isSignedBy, verifierOf } from './checkpoint';
import { formatLeaf, type LeafKind, leafOf, type LoggedSighting, parseLeaf } from './leaf';
import { LOGGED_SIGHTING } from './logged-sighting';
import { GrowingTree } from './merkle';
import { logSize } from './read-tree';
import { findSigningKey } from './signing-key';

const ROWS_PER_READ = 1000;

const FORKED = 'Restoring an older backup forks the log in this way. If none was restored, the archive was rewritten.';

interface StoredLeaf extends Omit<LoggedSighting, 'uid'> {
  position: number;
  kind: LeafKind;
  leaf: string;
  hashes: string;
  /** Null if the sighting is gone. */
  uid: string | null;
  hasOriginal: boolean;
  salt: string | null;
  address: string;
}

async function* storedLeaves(db: Db, size: number): AsyncGenerator<StoredLeaf> {
  for (let after: number | undefined = -1; after !== undefined;) {
    const rows: StoredLeaf[] = await select<StoredLeaf>(
      db,
      sql`SELECT position, kind, leaf, encode(hashes, 'hex') AS hashes, ${LOGGED_SIGHTING},
            o.archive_uid IS NOT NULL AS "hasOriginal", salt, address
          FROM (SELECT * FROM log_leaves WHERE position > ${after} AND position < ${size}
            ORDER BY position LIMIT ${ROWS_PER_READ}) l
          LEFT JOIN LATERAL (SELECT * FROM sightings WHERE id = l.sighting_id LIMIT 1) s ON true
          LEFT JOIN LATERAL (SELECT archive_uid, created_at FROM raw_archive WHERE archive_uid = s.archive_uid LIMIT 1) o ON true
          LEFT JOIN LATERAL (SELECT salt, address FROM log_salts WHERE sighting_id = l.sighting_id LIMIT 1) salted ON true
          ORDER BY position`,
    );
    yield* rows;
    after = rows.at(-1)?.position;
  }
}

/** Makes the leaf again from its sighting. */
function faultOf(stored: StoredLeaf): string | null {
  const { position, kind, uid, salt, address, erasedAt, hasOriginal } = stored;
  const logged = parseLeaf(stored.leaf);
  if (!logged) return `Leaf ${position} of the log cannot be read.`;
  const subject = `Original ${logged.original}, leaf ${position}:`;
  if (uid === null) return `${subject} its sighting was removed.`;
  // The check of links names this one.
  if (!hasOriginal) return null;
  if (erasedAt !== null && salt !== null) return `${subject} its sighting is erased, but its address is still stored.`;
  if (erasedAt === null && kind === 'erasure') return `${subject} its erasure was undone.`;
  if (erasedAt === null && salt === null) return `${subject} its address and salt were removed.`;
  // The hashes of an erased sighting, and the time of logging, are known only from the leaf.
  const actual = { ...logged, ...leafOf(kind, { ...stored, uid }, salt === null ? null : { salt, address }) };
  if (formatLeaf(actual) === stored.leaf) return null;
  if (actual.original !== logged.original) return `${subject} it was replaced by ${uid}.`;
  if (actual.seen !== logged.seen) return `${subject} it was seen at ${logged.seen}, but now says ${actual.seen}.`;
  return `${subject} its address, a date or another of its details was changed.`;
}

/** Sightings and erasures that have no leaf, and wait for none. */
async function unloggedFaults(db: Db): Promise<string[]> {
  const faults: string[] = [];
  const isAccountedFor = (kind: LeafKind) =>
    sql`(SELECT true FROM log_leaves WHERE sighting_id = s.id AND kind = ${kind}
      UNION ALL SELECT true FROM log_backlog WHERE sighting_id = s.id AND kind = ${kind} LIMIT 1) IS NOT NULL`;
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: { id: string; uid: string; isLogged: boolean; isWiped: boolean }[] = await select(
      db,
      sql`SELECT id, archive_uid AS uid, ${isAccountedFor('sighting')} AS "isLogged",
            erased_at IS NOT NULL AND NOT ${isAccountedFor('erasure')} AS "isWiped"
          FROM sightings s WHERE id > ${after} ORDER BY id LIMIT ${ROWS_PER_READ}`,
    );
    for (const { uid, isLogged, isWiped } of rows) {
      if (!isLogged) faults.push(`Original ${uid} has a sighting that is not in the log.`);
      if (isWiped) faults.push(`Original ${uid} was wiped, and the log has no erasure of it.`);
    }
    after = rows.at(-1)?.id;
  }
  return faults;
}

/** `root` is what today's leaves give at the checkpoint's size, if there are that many. */
async function checkpointFaults(db: Db, kept: Checkpoint, size: number, root: Buffer | null): Promise<string[]> {
  const key = await findSigningKey(db);
  if (!key || !isSignedBy(kept, verifierOf(key)))
    return [
      "This desk's key did not sign that checkpoint. It is another desk's, it was altered, or the key was replaced, as it is by restoring a backup from before the log.",
    ];
  if (!root)
    return [`The archive does not extend that checkpoint: its log has ${size} of the ${kept.size} leaves. ${FORKED}`];
  if (root.equals(kept.root)) return [];
  return [`The archive does not extend that checkpoint: the first ${kept.size} leaves of its log differ. ${FORKED}`];
}

/** Makes each leaf again from its sighting, and the tree from the leaves. It trusts no stored hash. */
export async function verifyLog(db: Db, kept?: Checkpoint): Promise<{ leaves: number; faults: string[] }> {
  const faults: string[] = [];
  const tree = new GrowingTree();
  let rootAtCheckpoint = kept?.size === 0 ? tree.root() : null;
  // One break makes all that follows differ, so only the first is named.
  let firstBreak: number | undefined;
  for await (const stored of storedLeaves(db, await logSize(db))) {
    const position = tree.size;
    const hashes = tree.append(stored.leaf).toString('hex');
    if (stored.position !== position || stored.hashes !== hashes) firstBreak ??= position;
    if (tree.size === kept?.size) rootAtCheckpoint = tree.root();
    const fault = faultOf(stored);
    if (fault) faults.push(fault);
  }
  return {
    leaves: tree.size,
    faults: [
      ...(firstBreak === undefined ? [] : [`Leaf ${firstBreak} of the log was removed or altered.`]),
      ...faults,
      ...(await unloggedFaults(db)),
      ...(kept ? await checkpointFaults(db, kept, tree.size, rootAtCheckpoint) : []),
    ],
  };
}
