import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { erasureMark } from '@/lib/archive/tombstones';
import { openContext } from '@/lib/context/open-context';
import { requireRoom } from '@/lib/db/disk-room';
import type { Settings } from '@/lib/core/settings';
import { databaseBytes } from '../status';
import { copyStore, type StoreContext } from './back-up';
import { backupFolder } from './daily-files';
import { notesFolder, notesOfStore } from './erasure-notes';
import { readHeader } from './format';
import { loadBackup } from './restore';

const scratchFolder = (settings: Settings): string => join(backupFolder(settings), 'rewriting');

/** Also for one that a crash left, whose files hold erased text. */
export function removeScratchStore(settings: Settings): void {
  rmSync(scratchFolder(settings), { recursive: true, force: true });
}

/**
 * Replaces a backup with one of the same moment, less all that has been erased. It is restored into a scratch store
 * and copied from there, so that it loses just what the desk lost, by the same code.
 */
export async function rewriteBackup(context: StoreContext, path: string, signal?: AbortSignal): Promise<void> {
  const { db, settings, log } = context;
  signal?.throwIfAborted();
  const { createdAt } = await readHeader(path);
  // Read before the erasures, so that one made meanwhile leaves the file outdated.
  const about = { createdAt, erasureMark: await erasureMark(db), notesFolder: notesFolder(settings) };
  const erasures = await notesOfStore(db);
  requireRoom(settings, await databaseBytes(db));
  try {
    const scratch = await openContext({ ...settings, BROADSHEET_DATA_DIR: scratchFolder(settings) }, 'command', log);
    try {
      await loadBackup(scratch, path, erasures, () => signal?.throwIfAborted());
      // The scratch store is not indexed. The desk's own vectors hold none of what was erased.
      await copyStore(scratch, db, path, about, { signal });
    } finally {
      await scratch.close();
    }
  } finally {
    removeScratchStore(settings);
  }
}
