import { queueLoggingIfBehind } from '@/lib/archive/log/backlog';
import type { Context } from '@/lib/context/context';
import { HOUR, MINUTE, SECOND } from '@/lib/core/time';
import { isFull } from '@/lib/db/disk-room';
import type { GuardContext } from '@/lib/guard/guard';
import { queueNotes } from '@/lib/notes/refresh-notes';
import type { JobHandler, Jobs } from '@/lib/queue/jobs';
import { catchUpVectors } from '@/lib/search/embed-passages';
import type { SearchContext } from '@/lib/search/embedder';
import { queueDueWork } from '@/lib/sources/schedule';
import type { StoreContext } from './backup/back-up';
import { backUpDaily } from './backup/daily-backup';
import { finishErasures } from './erase';
import { finishUpgrade } from './finish-upgrade';
import { tidy } from './tidy';
import { watchForTrouble } from './watch-for-trouble';

type Task = Jobs['upkeep']['task'];
type UpkeepContext = StoreContext & SearchContext & GuardContext;

const TASKS: Record<Task, { every: number; run(context: UpkeepContext, signal: AbortSignal): Promise<unknown> }> = {
  schedule: { every: 20 * SECOND, run: queueDueWork },
  upgrade: { every: HOUR, run: finishUpgrade },
  tidy: { every: MINUTE, run: tidy },
  notes: { every: 10 * MINUTE, run: queueNotes },
  backup: { every: HOUR, run: backUpDaily },
  // For one that another process was killed in, or whose transaction failed.
  erasures: { every: 20 * SECOND, run: finishErasures },
  // For what an upgrade, a restore or a crash left waiting.
  log: { every: 20 * SECOND, run: queueLoggingIfBehind },
  vectors: { every: 10 * MINUTE, run: catchUpVectors },
  troubles: { every: MINUTE, run: (context) => watchForTrouble(context) },
};

export const UPKEEP_JOB: JobHandler<'upkeep', UpkeepContext> = {
  concurrency: 4,
  run: (context, [{ task }], signal) => TASKS[task].run(context, signal),
};

/** Queues each task now and at its interval. Gives the function that stops it. */
export function startClock({ queue, db, log, settings }: Context): () => void {
  const timers = Object.entries(TASKS).map(([task, { every }]) => {
    function tick(): void {
      if (isFull(settings)) return;
      queue
        .send(db, 'upkeep', [{ task: task as Task }], { once: true })
        .catch((error: unknown) => log.warn({ err: error }, 'The database is not answering'));
    }
    tick();
    return setInterval(tick, every);
  });
  return () => timers.forEach(clearInterval);
}
