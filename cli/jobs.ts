// Wires each job to its handler.
import { extractFacts } from '@/lib/capabilities/extract-facts';
import { isFull } from '@/lib/db/disk-room';
import { crawlOnSchedule } from '@/lib/ingest/crawl-source';
import { fetchPage } from '@/lib/ingest/fetch-page';
import { indexArticles, placeArticles } from '@/lib/ingest/index-articles';
import { queueNotes, refreshNotes } from '@/lib/notes/refresh-notes';
import { afterTheRush } from '@/lib/queue/job-states';
import { FOLLOW_UP_JOBS, JOB_NAMES, type JobName, type Jobs } from '@/lib/queue/jobs';
import { type JobHandler, startWorker } from '@/lib/queue/start-worker';
import type { Runtime } from '@/lib/runtime/runtime';
import { catchUpVectors, embedArticles } from '@/lib/search/embed-passages';
import { queueDueWork } from '@/lib/sources/schedule';
import { HOUR, MINUTE, SECOND } from '@/lib/time';
import { backUpDaily } from '@/lib/upkeep/backup/daily-backup';
import { rebuild } from '@/lib/upkeep/rebuild';
import { tidy } from '@/lib/upkeep/tidy';

type Task = Jobs['upkeep']['task'];

const CLOCK: Record<Task, { every: number; run(runtime: Runtime, signal: AbortSignal): Promise<unknown> }> = {
  schedule: { every: 20 * SECOND, run: queueDueWork },
  tidy: { every: MINUTE, run: tidy },
  notes: { every: 10 * MINUTE, run: queueNotes },
  backup: { every: HOUR, run: backUpDaily },
  vectors: { every: 10 * MINUTE, run: catchUpVectors },
};

const idsOf = (jobs: { articleIds: string[] }[]): string[] => jobs.flatMap(({ articleIds }) => articleIds);

function handlersOf(runtime: Runtime): { [Name in JobName]: JobHandler<Name> } {
  return {
    // Most of these merely wait on a host, so many can be under way.
    crawl: { concurrency: 96, run: ([{ sourceId }], signal) => crawlOnSchedule(runtime, sourceId, signal) },
    page: { concurrency: 96, run: ([{ articleId }], signal) => fetchPage(runtime, articleId, signal) },
    // Each call first reads every report of the days around, so in a rush it lets more gather for the next.
    stories: {
      concurrency: 1,
      batch: 30,
      run: (jobs, signal) =>
        placeArticles(runtime, idsOf(jobs)).then(() => afterTheRush(runtime.db, 1.5 * SECOND, signal)),
    },
    index: {
      concurrency: 1,
      batch: 10,
      run: (jobs, signal) => afterTheRush(runtime.db, MINUTE, signal).then(() => indexArticles(runtime, idsOf(jobs))),
    },
    embed: { concurrency: 2, run: (jobs, signal) => embedArticles(runtime, idsOf(jobs), signal) },
    extract: { concurrency: 1, run: ([job], signal) => extractFacts(runtime, job, signal) },
    notes: { concurrency: 1, run: (_, signal) => refreshNotes(runtime, signal) },
    rebuild: { concurrency: 1, run: ([job]) => rebuild(runtime, job) },
    upkeep: { concurrency: 4, run: ([{ task }], signal) => CLOCK[task].run(runtime, signal) },
  };
}

/** Gives the function that stops them. */
export function startWorkers(runtime: Runtime, names: readonly JobName[] = FOLLOW_UP_JOBS): () => Promise<void> {
  const handlers = handlersOf(runtime);
  const stops = names.map(<Name extends JobName>(name: Name) => startWorker(runtime, name, handlers[name]));
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}

/** All the workers, and the clock that sets off crawls and upkeep. Gives the function that stops them. */
export function startBackgroundWork(runtime: Runtime): () => Promise<void> {
  const { queue, db, log } = runtime;
  const stopWorkers = startWorkers(runtime, JOB_NAMES);
  const timers = Object.entries(CLOCK).map(([task, { every }]) => {
    const tick = async (): Promise<unknown> =>
      isFull(runtime.settings) ||
      queue
        .send(db, 'upkeep', [{ task: task as Task }], { once: true })
        .catch((error: unknown) => log.warn({ err: error }, 'The database is not answering'));
    void tick();
    return setInterval(tick, every);
  });
  return () => (timers.forEach(clearInterval), stopWorkers());
}
