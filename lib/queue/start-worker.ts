import { setTimeout as sleep } from 'node:timers/promises';
import type PgBoss from 'pg-boss';
import type { Context } from '@/lib/context';
import { isFull } from '@/lib/db/disk-room';
import { execute, sql } from '@/lib/db/sql';
import { isBroadsheetError } from '@/lib/errors';
import { chunks } from '@/lib/collections';
import { SECOND } from '@/lib/time';
import type { JobName, Jobs } from './jobs';
import { JOB_LAPSE_SECONDS } from './queue';

export interface JobHandler<N extends JobName> {
  /** How many calls of `run` may be under way at once. */
  concurrency: number;
  /** How many waiting jobs one call takes together. */
  batch?: number;
  /** Must be safe to repeat. An error with a `retryAt` puts the jobs off until then, and counts as no failure. */
  run(payloads: [Jobs[N], ...Jobs[N][]], signal: AbortSignal): Promise<unknown>;
}

/** How soon a job from another process is noticed. */
const POLL_MS = SECOND;
const STOP_GRACE_MS = 5 * SECOND;

/** Works off one queue until the function that this gives is called. */
export function startWorker<N extends JobName>(
  { db, queue, log, settings }: Context,
  name: N,
  handler: JobHandler<N>,
): () => Promise<void> {
  const { concurrency, batch = 1 } = handler;
  const running = new Map<Promise<void>, string[]>();
  const stopping = new AbortController();
  let nap = new AbortController();
  const wake = (): void => nap.abort();
  const warn = (error: unknown): void => log.warn({ err: error, job: name }, 'The queue could not be updated');

  async function perform(jobs: PgBoss.JobWithMetadata<Jobs[N]>[], ids: string[]): Promise<void> {
    try {
      await handler.run(jobs.map(({ data }) => data) as [Jobs[N]], stopping.signal);
      await queue.boss.deleteJob(name, ids);
    } catch (error) {
      const retryAt = stopping.signal.aborted ? new Date() : isBroadsheetError(error) ? error.retryAt : undefined;
      if (retryAt) {
        await execute(
          db,
          sql`UPDATE pgboss.job SET state = 'retry', started_on = NULL, created_on = now(), start_after = ${retryAt} WHERE name = ${name} AND id = ANY(${ids}::uuid[])`,
        );
        return;
      }
      log.warn({ err: error, job: name }, 'A job failed and will be tried again');
      for (const id of ids)
        await queue.boss.fail(name, id, { code: isBroadsheetError(error) ? error.code : 'internal' });
    }
  }

  async function fill(): Promise<void> {
    const room = concurrency - running.size;
    if (room === 0 || isFull(settings)) return;
    const jobs = await queue.boss.fetch<Jobs[N]>(name, { batchSize: room * batch, includeMetadata: true });
    jobs.sort((a, b) => b.priority - a.priority || a.createdOn.getTime() - b.createdOn.getTime());
    for (const group of chunks(jobs, batch)) {
      const ids = group.map(({ id }) => id);
      const work: Promise<void> = perform(group, ids)
        .catch(warn)
        .finally(() => (running.delete(work), wake()));
      running.set(work, ids);
    }
  }

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      nap = new AbortController();
      await fill();
      await sleep(POLL_MS, null, { signal: nap.signal }).catch(() => {});
      // pg-boss takes only jobs due strictly before now, and embedded Postgres counts whole milliseconds.
      await sleep(2);
    }
  }

  const heartbeat = setInterval(
    () => {
      const ids = [...running.values()].flat();
      if (ids.length === 0) return;
      execute(
        db,
        sql`UPDATE pgboss.job SET started_on = now() WHERE name = ${name} AND state = 'active' AND id = ANY(${ids}::uuid[])`,
      ).catch(warn);
    },
    (JOB_LAPSE_SECONDS / 3) * SECOND,
  );
  queue.arrivals.on(name, wake);
  const looping = loop();

  return async () => {
    stopping.abort();
    wake();
    queue.arrivals.off(name, wake);
    await Promise.race([looping.then(() => Promise.all(running.keys())), sleep(STOP_GRACE_MS, null, { ref: false })]);
    clearInterval(heartbeat);
  };
}
