// All the SQL on pg-boss's private table is here, so check this file whenever its pinned version changes.
// Jobs are added, taken, failed and deleted by pg-boss's own calls. The reads are here because it can only look up a job
// by its id, or count one queue's jobs whether they are due or not. Each write says why no call of pg-boss's serves.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from 'pg';
import { idsOf } from '@/lib/core/collections';
import { fromNow, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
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
const IS_PENDING = sql`(state = 'active' OR state = 'created'
    AND (name <> 'page' OR start_after <= now() + interval '5 seconds')
  OR state = 'retry' AND start_after <= now() + CASE WHEN output IS NULL THEN interval '5 seconds' ELSE '0' END)`;
const IS_FAILING = sql`(state IN ('retry', 'failed') AND output IS NOT NULL)`;

export function queueStates(db: Db): Promise<QueueState[]> {
  return select(
    db,
    sql`SELECT name, count(*) FILTER (WHERE ${IS_PENDING})::int AS pending,
          count(*) FILTER (WHERE state IN ('created', 'retry') AND NOT ${IS_PENDING})::int AS later,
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

/** One query for every queue. pg-boss would poll once for each of its workers. */
export async function queuesWithDueJobs(pool: Pool, names: readonly JobName[]): Promise<JobName[]> {
  const { rows } = await pool.query<{ name: JobName }>(
    sql`SELECT wanted AS name FROM unnest(${names}::text[]) wanted
        WHERE EXISTS (SELECT FROM pgboss.job WHERE name = wanted AND state < 'active' AND start_after < now())`,
  );
  return rows.map(({ name }) => name);
}

/**
 * Runs them now, with all their tries ahead of them. pg-boss's `retry` gives one more try to a job that has used them
 * all, and cannot reach one that is still waiting for its next, which may be days away.
 */
export function retryFailingJobs(db: Db, name: JobName): Promise<number> {
  return execute(
    db,
    sql`UPDATE pgboss.job SET state = 'retry', retry_count = 0, start_after = now(), completed_on = NULL
      WHERE name = ${name} AND ${IS_FAILING}`,
  );
}

/**
 * An embedded store belongs to one process, so whatever is marked as running when it opens was cut short.
 * pg-boss's `fail` would use up a try and delay the job. Its `cancel` and `resume` would make the job new again, which
 * breaks a unique index if the same job has been sent `once` meanwhile.
 */
export async function requeueUnfinishedWork(db: Db): Promise<void> {
  await execute(db, sql`UPDATE pgboss.job SET state = 'retry', started_on = NULL WHERE state = 'active'`);
  await db.lease.deleteMany();
}

/** More crawls than this at once are a rush, as after an OPML import or a night switched off. */
const RUSH = 8;
const LULL = 2 * SECOND;

/** Lets work that nobody is waiting for stand back while a rush of crawls fills the front page. */
export async function waitWhileCrawlsFlood(db: Db, longest: number, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + longest;
  while (Date.now() < deadline && (await countPendingJobs(db, ['crawl'])) > RUSH) {
    // Crawls that merely hang bring nothing, and are no rush.
    const newest = await db.revision.findFirst({ select: { capturedAt: true }, orderBy: { id: 'desc' } });
    if (!newest || newest.capturedAt < fromNow(-LULL)) return;
    await sleep(SECOND / 2, null, { signal });
  }
}

/** The jobs that were put off or have failed, and are not running now. */
export async function idsOfRetries(db: Db, name: JobName): Promise<string[]> {
  return idsOf(
    await select<{ id: string }>(
      db,
      sql`SELECT id::text FROM pgboss.job WHERE name = ${name} AND state IN ('retry', 'failed')`,
    ),
  );
}

/** For backups. The other jobs are queued again by a restore, or by the clock. */
export const JOBS_TO_KEEP = `SELECT json_build_object('name', name, 'data', data)::text AS json
  FROM pgboss.job WHERE name IN ('page', 'extract', 'names', 'mentions', 'rebuild', 'visibility', 'deliver')`;

/** pg-boss's own completion comes just after a handler ends, and must not meet the job in another worker's hands. */
const LEAST_DELAY = sql`interval '0.2 seconds'`;

/**
 * Sends jobs to the back of the line until a time, and counts no failure. pg-boss's `fail` counts one and chooses the
 * time itself. A new job in the old one's place would forget its earlier failures.
 */
export async function putOff(db: Db, name: JobName, ids: string[], until: Date): Promise<void> {
  await execute(
    db,
    sql`UPDATE pgboss.job SET state = 'retry', started_on = NULL, created_on = now(), start_after = greatest(${until},
        now() + ${LEAST_DELAY})
        WHERE name = ${name} AND id = ANY(${ids}::uuid[])`,
  );
}

/** A running job is touched three times within this, so one that lapses has lost its process. */
export const JOB_LAPSE_SECONDS = 24;

/**
 * Marks these jobs as still running, and gives the others whose process has stopped doing so. pg-boss 10 has no
 * heartbeat, only a fixed expiry: a short one would abandon long jobs, and a long one would strand a dead process's.
 */
export async function touchJobs(db: Db, name: JobName, ids: string[]): Promise<{ lapsed: string[] }> {
  const lapsed = await select<{ id: string }>(
    db,
    sql`WITH touched AS (UPDATE pgboss.job SET started_on = now() WHERE name = ${name} AND state = 'active'
        AND id = ANY(${ids}::uuid[]))
        SELECT id::text FROM pgboss.job WHERE name = ${name} AND state = 'active' AND id <> ALL(${ids}::uuid[])
          AND started_on < now() - ${JOB_LAPSE_SECONDS}::int * interval '1 second'`,
  );
  return { lapsed: lapsed.map(({ id }) => id) };
}

/** pg-boss abandons a handler that runs longer than its job's expiry, which must be under a day. */
export const JOB_EXPIRY_SECONDS = 23 * 3600;

/**
 * Somebody has opened an old article whose page was put off. pg-boss cannot change when a job starts. It would drop a
 * second job as a copy, and one sent in the first one's place would go to the back of the line.
 */
export async function hurryPage(db: Db, articleId: string): Promise<void> {
  await execute(
    db,
    sql`UPDATE pgboss.job SET start_after = now() WHERE name = 'page' AND state = 'created' AND policy = 'short'
        AND coalesce(singleton_key, '') = ${JSON.stringify({ articleId })} AND start_after > now()`,
  );
}

/** For metrics. pg-boss can count a queue, but not tell which of its jobs are due, or since when. */
export function dueJobs(db: Db): Promise<{ name: JobName; count: number; oldestSeconds: number }[]> {
  return select(
    db,
    sql`SELECT name, count(*)::int, extract(epoch FROM now() - min(start_after))::float8 AS "oldestSeconds"
        FROM pgboss.job WHERE state < 'active' AND start_after <= now() GROUP BY name`,
  );
}
