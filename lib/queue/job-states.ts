import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
import { SECOND } from '@/lib/time';
import { FOLLOW_UP_JOBS, type JobName } from './jobs';

export interface QueueState {
  name: JobName;
  /** Running, or due to run. */
  pending: number;
  /** Put off, or waiting after a failure. */
  later: number;
  /** Has failed at least once, and is not running now. */
  failing: number;
}

// A job that merely waits a moment for its turn at a host is still pending.
const IS_PENDING = sql`(state IN ('active', 'created')
  OR state = 'retry' AND start_after <= now() + CASE WHEN output IS NULL THEN interval '5 seconds' ELSE '0' END)`;
const IS_FAILING = sql`(state IN ('retry', 'failed') AND output IS NOT NULL)`;

export function queueStates(db: Db): Promise<QueueState[]> {
  return select(
    db,
    sql`SELECT name, count(*) FILTER (WHERE ${IS_PENDING})::int AS pending,
          count(*) FILTER (WHERE state = 'retry' AND NOT ${IS_PENDING})::int AS later,
          count(*) FILTER (WHERE ${IS_FAILING})::int AS failing
        FROM pgboss.job GROUP BY name ORDER BY name`,
  );
}

export async function countPendingJobs(db: Db, names: readonly JobName[] = FOLLOW_UP_JOBS): Promise<number> {
  const [row] = await select<{ count: number }>(
    db,
    sql`SELECT count(*)::int FROM pgboss.job WHERE name = ANY(${names}::text[]) AND ${IS_PENDING}`,
  );
  return row?.count ?? 0;
}

export function retryFailingJobs(db: Db, name: JobName): Promise<number> {
  return execute(
    db,
    sql`UPDATE pgboss.job SET state = 'retry', retry_count = 0, start_after = now(), completed_on = NULL WHERE name = ${name} AND ${IS_FAILING}`,
  );
}

/** An embedded store belongs to one process, so whatever is marked as running when it opens was cut short. */
export async function requeueUnfinishedWork(db: Db): Promise<void> {
  await execute(db, sql`UPDATE pgboss.job SET state = 'retry', started_on = NULL WHERE state = 'active'`);
  await db.lease.deleteMany();
}

/** More crawls than this at once are a rush, as after an OPML import or a night switched off. */
const RUSH = 8;

/** Lets work that nobody is waiting for stand back while a rush of crawls fills the front page. */
export async function afterTheRush(db: Db, longest: number, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + longest;
  while (Date.now() < deadline && (await countPendingJobs(db, ['crawl'])) > RUSH)
    await sleep(SECOND / 2, null, { signal });
}

/** For work that is the same whoever does it: the job that runs now takes the place of those that wait to try again. */
export async function supersedeRetries(db: Db, name: JobName): Promise<void> {
  await execute(db, sql`DELETE FROM pgboss.job WHERE name = ${name} AND state IN ('retry', 'failed')`);
}
