// The names that a reviewer has hidden, by `nameKey`.
import { sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';

export async function hiddenAmong(db: Db, keys: readonly string[]): Promise<Set<string>> {
  const rows = await select<{ hash: string }>(
    db,
    sql`SELECT key_hash AS hash FROM hidden_names WHERE key_hash = ANY(${keys.map(sha256)}::text[])`,
  );
  const hashes = new Set(rows.map(({ hash }) => hash));
  return new Set(keys.filter((key) => hashes.has(sha256(key))));
}

export async function hideKeys(tx: Db, keys: readonly string[]): Promise<void> {
  await tx.hiddenName.createMany({ data: keys.map((key) => ({ keyHash: sha256(key) })), skipDuplicates: true });
}

export async function unhide(tx: Db, key: string): Promise<void> {
  await tx.hiddenName.deleteMany({ where: { keyHash: sha256(key) } });
}
