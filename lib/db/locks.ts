import type { Db } from './client';
import { execute, sql } from './sql';

/** Take them in this order, to rule out deadlock. */
const LOCKS = ['migration', 'accounts', 'ingest', 'index', 'proposals', 'events', 'log'] as const;

export type LockName = (typeof LOCKS)[number];

/** Keeps our advisory locks apart from those of other programs, such as pg-boss. */
export const LOCK_SPACE = 0x42_52_44;

export const lockNumber = (name: LockName): number => LOCKS.indexOf(name);

/** Holds until the transaction ends, against every process. */
export async function lock(tx: Db, name: LockName): Promise<void> {
  await execute(tx, sql`SELECT pg_advisory_xact_lock(${LOCK_SPACE}::int, ${lockNumber(name)}::int)`);
}

/** Many can hold this at once; `lock` waits for all of them. */
export async function lockShared(tx: Db, name: LockName): Promise<void> {
  await execute(tx, sql`SELECT pg_advisory_xact_lock_shared(${LOCK_SPACE}::int, ${lockNumber(name)}::int)`);
}
