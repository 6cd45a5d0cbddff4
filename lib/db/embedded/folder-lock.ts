import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { unguessable } from '@/lib/core/ids';

export type Holder = 'server' | 'command';

export type LockAttempt = { release(): Promise<void> } | { heldBy: Holder };

/** Whether a process listens there. Any doubt counts as yes. */
export function isListening(socketPath: string): Promise<boolean> {
  return new Promise((done) => {
    const probe = connect(socketPath, () => {
      probe.destroy();
      done(true);
    });
    probe.on('error', ({ code }: NodeJS.ErrnoException) => done(code !== 'ECONNREFUSED' && code !== 'ENOENT'));
  });
}

/**
 * PGlite does not lock its folder. Each contender binds a socket of its own and only then looks for others, so
 * two can never both find themselves alone. The kernel frees a socket however its process ends, and a busy
 * process still holds it, which is not true of a heartbeat.
 */
export async function tryFolderLock(folder: string, holder: Holder): Promise<LockAttempt> {
  const mine = `${holder}-${unguessable(6)}.lock`;
  const server = createServer((probe) => probe.destroy()).unref();
  await once(server.listen(join(folder, mine)), 'listening');
  const release = (): Promise<void> => new Promise((done) => server.close(() => done()));

  for (const other of readdirSync(folder).filter((name) => name.endsWith('.lock') && name !== mine)) {
    if (await isListening(join(folder, other))) {
      await release();
      return { heldBy: other.startsWith('server') ? 'server' : 'command' };
    }
    rmSync(join(folder, other), { force: true });
  }
  if (existsSync(join(folder, mine))) return { release };
  // A contender probed between our bind and our listen, and cleared our socket as dead.
  await release();
  return { heldBy: 'command' };
}
