import type { ServerResponse } from 'node:http';
import { performance } from 'node:perf_hooks';
import { SECOND } from '@/lib/core/time';
import type { Database } from '@/lib/db/open-database';

const SAMPLE_MS = 25;
/** A thread that worked for less than this share of a sample was waiting. */
const IDLE_BELOW = 0.3;
/** Jobs can keep the server from ever looking idle. */
const LONGEST_WAIT = 2 * SECOND;

/**
 * Resolves when the answer is sent, or when neither this thread nor the database is at work: the request then waits
 * for a model or a slow client. A hang-up alone does not count, since the work that it began may go on.
 */
export function untilWorkEnds(response: ServerResponse, pool: Database['pool']): Promise<void> {
  return new Promise((resolve) => {
    const deadline = performance.now() + LONGEST_WAIT;
    let before = performance.eventLoopUtilization();
    const sampling = setInterval(() => {
      const isIdle =
        performance.eventLoopUtilization(before).utilization < IDLE_BELOW && pool.idleCount === pool.totalCount;
      before = performance.eventLoopUtilization();
      if (isIdle || performance.now() > deadline) end();
    }, SAMPLE_MS);
    function end(): void {
      clearInterval(sampling);
      resolve();
    }
    response.once('finish', end);
  });
}
