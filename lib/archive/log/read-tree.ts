// Leaves are never changed, so whatever is read for one size agrees, with no transaction.
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { GrowingTree, HASH_BYTES, joinSubtrees, type LeafRange, subtreesOf } from './merkle';

export async function logSize(db: Db): Promise<number> {
  const [row] = await select<{ size: number }>(db, sql`SELECT coalesce(max(position) + 1, 0) AS size FROM log_leaves`);
  return row?.size ?? 0;
}

/** For each node, the hashes of its full subtrees. It reads one row for each of those. */
async function readSubtrees(db: Db, nodes: LeafRange[]): Promise<Buffer[][]> {
  const wanted = nodes.map(subtreesOf);
  const rows = await select<{ position: number; hashes: Uint8Array }>(
    db,
    sql`SELECT position, hashes FROM log_leaves WHERE position = ANY(${wanted.flat().map(({ last }) => last)}::int[])`,
  );
  const hashesAt = new Map(rows.map(({ position, hashes }) => [position, hashes]));
  return wanted.map((subtrees) =>
    subtrees.map(({ last, level }) => {
      const hash = hashesAt.get(last)?.subarray(level * HASH_BYTES, (level + 1) * HASH_BYTES);
      if (hash?.length === HASH_BYTES) return Buffer.from(hash);
      throw new BroadsheetError('conflict', 'The archive\'s log is damaged. "broadsheet archive verify" says where.');
    }),
  );
}

export async function readNodes(db: Db, nodes: LeafRange[]): Promise<Buffer[]> {
  return (await readSubtrees(db, nodes)).map(joinSubtrees);
}

export async function readTree(db: Db, size: number): Promise<GrowingTree> {
  const [subtrees] = await readSubtrees(db, [{ start: 0, end: size }]);
  return new GrowingTree(size, subtrees);
}
