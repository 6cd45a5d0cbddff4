import type { ServerResponse } from 'node:http';
import { SECOND } from '@/lib/core/time';
import type { VisitorsPool } from '@/lib/db/right-of-way';

const SAMPLE_MS = 40;
/** So that no fault can stop the line for good. */
const LONGEST_TURN = 15 * SECOND;

/**
 * Resolves when the answer is sent, or when visitors' statements have ceased: the request then waits for a model or a
 * slow client. A hang-up alone does not count, since the work that it began may go on.
 */
export function untilWorkEnds(response: ServerResponse, pool: VisitorsPool): Promise<void> {
  return new Promise((resolve) => {
    const deadline = performance.now() + LONGEST_TURN;
    const wasLeftAlone = pool.watch();
    const sampling = setInterval(() => {
      if (wasLeftAlone() || performance.now() > deadline) end();
    }, SAMPLE_MS);
    function end(): void {
      clearInterval(sampling);
      resolve();
    }
    response.once('finish', end);
  });
}
