import type { Db } from './client';
import { execute, sql, type Sql } from './sql';

/** A value is copied a dozen times on its way into Postgres, so a long one goes in parts of this size. */
export const PART_BYTES = 2 ** 20;

/** An expression for these bytes. It holds until the transaction ends, or until the next call in it. */
export async function stageBytes(tx: Db, bytes: Uint8Array): Promise<Sql> {
  if (bytes.length <= PART_BYTES) return sql`${bytes}::bytea`;
  await execute(
    tx,
    sql`CREATE TEMP TABLE IF NOT EXISTS staged_bytes (start int PRIMARY KEY, part bytea) ON COMMIT DROP`,
  );
  await execute(tx, sql`TRUNCATE pg_temp.staged_bytes`);
  for (let start = 0; start < bytes.length; start += PART_BYTES) {
    const part = new Uint8Array(bytes.subarray(start, start + PART_BYTES));
    await execute(tx, sql`INSERT INTO pg_temp.staged_bytes VALUES (${start}, ${part})`);
  }
  return sql`(SELECT string_agg(part, ''::bytea ORDER BY start) FROM pg_temp.staged_bytes)`;
}
