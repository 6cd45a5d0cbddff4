import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { BroadsheetError } from '@/lib/core/errors';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { SECOND } from '@/lib/core/time';
import { PARSE_MEMORY_MB, PARSE_SECONDS, pastLimits } from './parse-limits';
import type { Parser, TaskResult, TaskSet } from './parser';

/** A thread holds far more memory than is worth keeping between crawls, and starts again in about a second. */
const IDLE = 20 * SECOND;

/** Threads that start when needed. One that outruns its time or memory is ended, and costs only its own task. */
export function createParser<Tasks extends TaskSet>(seconds = PARSE_SECONDS): Parser<Tasks> {
  const maxThreads = Math.min(4, Math.max(1, availableParallelism() - 1));
  // The clock must not run while a task waits its turn.
  const inTurn = pLimit(maxThreads);
  const pool = new Piscina({
    filename: join(PACKAGE_ROOT, 'dist/parser-worker.js'),
    minThreads: 0,
    maxThreads,
    idleTimeout: IDLE,
    resourceLimits: { maxOldGenerationSizeMb: PARSE_MEMORY_MB },
  });
  pool.on('error', () => {});
  let closed = false;
  return {
    run: (name, ...args) =>
      inTurn(async () => {
        const result: TaskResult = await pool
          .run({ name, args }, { signal: AbortSignal.timeout(seconds * SECOND) })
          .catch((cause: unknown) => {
            if (closed) throw cause;
            throw pastLimits(seconds, cause);
          });
        if ('code' in result) throw new BroadsheetError(result.code, result.message);
        return result.value as never;
      }),
    close() {
      closed = true;
      return pool.destroy();
    },
  };
}
