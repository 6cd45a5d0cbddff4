import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, fsyncSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { moveIntoPlace, syncFolder } from '@/lib/core/durable-files';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { SESSION_SETTINGS } from '../session-settings';

interface MountedFolder {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

// A small WAL bounds both the disk that it takes and the replay after a crash.
const SETTINGS = [
  ...SESSION_SETTINGS,
  'shared_buffers=64MB',
  'work_mem=16MB',
  'max_wal_size=256MB',
  'random_page_cost=1.1',
];

// PGlite's fdatasync does nothing, so Postgres is told to use fsync, which `reachTheDisk` makes real.
const DURABLE = ['fsync=on', 'wal_sync_method=fsync'];

const withSettings = (settings: string[]): string[] => [
  ...PGlite.defaultStartParams,
  ...settings.flatMap((setting) => ['-c', setting]),
];

function reachTheDisk(pglite: PGlite): void {
  // Every file under the mounted folder shares this one table of operations.
  const mounted = pglite.Module.FS.lookupPath('/pglite/data', {}).node as unknown as MountedFolder;
  mounted.stream_ops.fsync = ({ nfd }) => {
    // Folders are opened without a descriptor.
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
}

/** Made aside and moved into place, so that a first start that is cut short leaves no half-made store. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  const script = join(PACKAGE_ROOT, 'dist/new-store-process.js');
  // It ends before optimising Postgres's WebAssembly would pay.
  const child = fork(script, [draft], { execArgv: ['--liftoff-only'], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error('Postgres could not make a new store.');
  await moveIntoPlace(draft, folder);
  // The data folder is as new as the store.
  await syncFolder(dirname(dirname(folder)));
}

export async function openPglite(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await create(folder);
  const pglite = await PGlite.create(folder, {
    extensions: { vector },
    startParams: withSettings([...SETTINGS, ...DURABLE]),
  });
  reachTheDisk(pglite);
  return pglite;
}
