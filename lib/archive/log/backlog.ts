// A sighting or an erasure joins the backlog in its own transaction, so none is missed, in whatever order they commit.
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { execute, select, sql, type Sql } from '@/lib/db/sql';

/** Runs an INSERT of sightings, and adds those that are new. `addresses` has the shown address of each by its id. */
export async function insertForLog(tx: Db, insert: Sql, addresses: Record<string, string>): Promise<void> {
  await execute(
    tx,
    sql`WITH added AS (${insert} RETURNING id, seen_at)
        INSERT INTO log_backlog (sighting_id, kind, at, address)
        SELECT id, 'sighting', seen_at, ${JSON.stringify(addresses)}::jsonb ->> id FROM added`,
  );
}

/** For sightings that have just been emptied. Without their salts, no guess at an address can be tested against a leaf. */
export async function eraseFromLog(tx: Db, ids: string[]): Promise<void> {
  await tx.logSalt.deleteMany({ where: { sightingId: { in: ids } } });
  await tx.logBacklog.updateMany({ where: { sightingId: { in: ids } }, data: { address: null } });
  await execute(
    tx,
    sql`INSERT INTO log_backlog (sighting_id, kind, at)
        SELECT id, 'erasure', greatest(seen_at, erased_at) FROM sightings WHERE id = ANY(${ids}::text[])`,
  );
}

export async function hasBacklog(db: Db): Promise<boolean> {
  return (await select(db, sql`SELECT 1 AS found FROM log_backlog LIMIT 1`)).length > 0;
}

/** Call it after the commit, or a job that is waiting already could run too soon. The clock makes up for a crash in between. */
export function queueLogging({ db, queue }: Pick<Context, 'db' | 'queue'>): Promise<void> {
  return queue.send(db, 'log', [{}], { once: true });
}

export async function queueLoggingIfBehind(context: Pick<Context, 'db' | 'queue'>): Promise<void> {
  if (await hasBacklog(context.db)) await queueLogging(context);
}
