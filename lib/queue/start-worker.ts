import { setTimeout as sleep } from 'node:timers/promises';
import type PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { isBroadsheetError } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { isFull } from '@/lib/db/disk-room';
import { JOB_LAPSE_SECONDS, putOff, touchJobs } from './job-table';
import type { JobHandler, JobName, Jobs } from './jobs';
import type { Queue } from './queue';

interface WorkerContext {
  db: Db;
  queue: Queue;
  log: Logger;
  settings: Settings;
}

/** The queue wakes one idle worker when a job is due, so that a hundred need not poll. */
const NEVER_POLL = 3600;
const STOP_GRACE = 5 * SECOND;

/** Puts pg-boss's workers on one queue, adding one whenever all are busy, until the function that this gives is called. */
export function startWorker<N extends JobName, C extends WorkerContext>(
  context: C,
  name: N,
  handler: JobHandler<N, C>,
): () => Promise<void> {
  const { db, queue, log, settings } = context;
  const { boss } = queue;
  const workers: { id: Promise<string>; jobIds: string[]; work?: Promise<void> }[] = [];
  const stopping = new AbortController();
  const warn = (error: unknown): void => log.warn({ err: error, job: name }, 'The queue could not be updated');

  async function perform(jobs: PgBoss.Job<Jobs[N]>[], ids: string[]): Promise<void> {
    try {
      // A fetch that was under way when the worker stopped may still bring jobs.
      stopping.signal.throwIfAborted();
      await handler.run(context, jobs.map(({ data }) => data) as [Jobs[N]], stopping.signal);
      await boss.deleteJob(name, ids);
    } catch (error) {
      const retryAt = stopping.signal.aborted ? new Date() : isBroadsheetError(error) ? error.retryAt : undefined;
      if (retryAt) return putOff(db, name, ids, retryAt);
      log.warn({ err: error, job: name }, 'A job failed and will be tried again');
      for (const id of ids) await boss.fail(name, id, { code: isBroadsheetError(error) ? error.code : 'internal' });
    }
  }

  function addWorker(): void {
    const options = { batchSize: handler.batch ?? 1, pollingIntervalSeconds: NEVER_POLL };
    const worker: (typeof workers)[number] = {
      jobIds: [],
      id: boss.work<Jobs[N]>(name, options, async (jobs) => {
        worker.jobIds = jobs.map(({ id }) => id);
        wake();
        try {
          worker.work = perform(jobs, worker.jobIds);
          await worker.work;
        } catch (error) {
          warn(error);
          // pg-boss stores what a handler throws, and an error's words may be outside text.
          throw { code: 'internal' };
        } finally {
          worker.jobIds = [];
          wake();
        }
      }),
    };
    workers.push(worker);
  }

  function wake(): void {
    // pg-boss takes only jobs due strictly before now, and embedded Postgres counts whole milliseconds.
    setTimeout(() => {
      if (stopping.signal.aborted || isFull(settings)) return;
      const idle = workers.find(({ jobIds }) => jobIds.length === 0);
      if (idle) void idle.id.then((id) => boss.notifyWorker(id));
      else if (workers.length < handler.concurrency) addWorker();
    }, 2);
  }

  async function beat(): Promise<void> {
    const { lapsed } = await touchJobs(
      db,
      name,
      workers.flatMap(({ jobIds }) => jobIds),
    );
    for (const id of lapsed) await boss.fail(name, id, { code: 'lapsed' });
  }

  const heartbeat = setInterval(() => beat().catch(warn), (JOB_LAPSE_SECONDS / 3) * SECOND);
  queue.arrivals.on(name, wake);
  wake();

  return async () => {
    stopping.abort();
    queue.arrivals.off(name, wake);
    for (const { id } of workers) await boss.offWork({ id: await id });
    await Promise.race([Promise.allSettled(workers.map(({ work }) => work)), sleep(STOP_GRACE, null, { ref: false })]);
    clearInterval(heartbeat);
  };
}
