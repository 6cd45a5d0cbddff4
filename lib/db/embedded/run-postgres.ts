import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { BroadsheetError, messageOf } from '@/lib/core/errors';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { SECOND } from '@/lib/core/time';

const LONGEST_PAUSE = 15 * SECOND;

interface Thread {
  worker: Worker;
  /** Why it ended, once it has. */
  ended: Promise<string>;
}

async function startThread(dataDir: string, socketPath: string): Promise<Thread> {
  rmSync(socketPath, { force: true });
  const workerData = { folder: join(dataDir, 'postgres'), socketPath };
  const worker = new Worker(join(PACKAGE_ROOT, 'dist/postgres-worker.js'), { workerData });
  let why = 'Its thread ended.';
  worker.on('error', (error) => (why = messageOf(error)));
  const ended = new Promise<string>((done) => worker.once('exit', () => done(why)));
  const failure = await Promise.race([once(worker, 'message').then(() => null, messageOf), ended]);
  if (failure !== null) throw new BroadsheetError('unavailable', `Cannot open the store in ${dataDir}: ${failure}`);
  return { worker, ended };
}

/** Runs embedded Postgres on a thread, and opens the store again for as long as it takes whenever that dies. Gives the function that stops it. */
export async function runPostgres(dataDir: string, socketPath: string, log: Logger): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const stopped = once(stopping.signal, 'abort');

  async function reopen(): Promise<Thread | null> {
    for (let pause = SECOND / 2; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      await sleep(pause, null, { signal: stopping.signal }).catch(() => {});
      if (stopping.signal.aborted) return null;
      const thread = await startThread(dataDir, socketPath).catch((error: unknown) => log.error(messageOf(error)));
      if (!thread) continue;
      log.warn('The embedded store is open again.');
      return thread;
    }
  }

  async function supervise(first: Thread): Promise<void> {
    for (let thread: Thread | null = first; thread; thread = await reopen()) {
      await Promise.race([thread.ended, stopped]);
      thread.worker.postMessage('close');
      const why = await thread.ended;
      if (!stopping.signal.aborted) log.error(`The embedded store stopped, and will be opened again. ${why}`);
    }
  }

  const supervising = supervise(await startThread(dataDir, socketPath));
  return () => {
    stopping.abort();
    return supervising;
  };
}
