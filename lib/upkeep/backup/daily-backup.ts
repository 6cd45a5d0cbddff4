import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { erasureMark } from '@/lib/archive/tombstones';
import { makePrivateFolder, syncFolder } from '@/lib/core/durable-files';
import { isBroadsheetError } from '@/lib/core/errors';
import { HOUR, isoDay, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { requireRoom } from '@/lib/db/disk-room';
import { either, withLease } from '@/lib/db/leases';
import { backUp, type StoreContext } from './back-up';
import { backupFolder, BACKUPS_KEPT, dailyBackups } from './daily-files';
import { noteErasures } from './erasure-notes';
import { readHeader } from './format';
import { removeScratchStore, rewriteBackup } from './rewrite-backup';
import { watchBackup } from './watch-backup';

/** Backs the embedded store up once a day, and takes what is erased out of those backups. A Postgres server has its operator's own means. */
export async function backUpDaily(context: StoreContext, signal?: AbortSignal, now = new Date()): Promise<void> {
  await noteErasures(context);
  if (context.settings.DATABASE_URL) return;
  await withLease(context, ['daily backup'], async (held, lost) => {
    const stopped = either(lost, signal);
    await watchBackup(held, 'daily', () => refreshBackups(held, now, stopped), stopped);
  });
}

async function refreshBackups(context: StoreContext, now: Date, signal: AbortSignal): Promise<void> {
  removeLeftovers(context);
  await backUpIfDue(context, now, signal);
  await rewriteOutdated(context, signal);
}

function removeLeftovers({ settings }: StoreContext): void {
  const folder = backupFolder(settings);
  const drafts = existsSync(folder) ? readdirSync(folder).filter((name) => /^broadsheet-.*\.part$/.test(name)) : [];
  for (const name of drafts) rmSync(join(folder, name));
  removeScratchStore(settings);
}

/** A file that cannot be read may hold anything. */
async function erasureMarkOf(path: string): Promise<number> {
  try {
    return (await readHeader(path)).erasureMark;
  } catch (error) {
    if (isBroadsheetError(error, 'invalid_input')) return 0;
    throw error;
  }
}

async function rewriteOutdated(context: StoreContext, signal: AbortSignal): Promise<void> {
  const { db, settings, log } = context;
  for (const { path } of dailyBackups(settings)) {
    const mark = await erasureMark(db);
    // A file's mark may be the higher one, if the desk was restored since.
    if (mark === 0 || (await erasureMarkOf(path)) === mark) continue;
    await rewriteBackup(context, path, signal).catch((error: unknown) => {
      if (!isBroadsheetError(error, 'invalid_input')) throw error;
      log.warn({ err: error }, `${path} cannot be restored and may hold erased text, so it is deleted.`);
      rmSync(path);
    });
  }
}

/** In its first hour a store has little to lose, and its copy would stand for the whole day. */
async function isPastFirstHour(db: Db, now: Date): Promise<boolean> {
  return (await db.source.count({ where: { format: { not: 'sample' }, createdAt: { lt: shift(now, -HOUR) } } })) > 0;
}

async function backUpIfDue(context: StoreContext, now: Date, signal?: AbortSignal): Promise<void> {
  const { settings, db } = context;
  const folder = backupFolder(settings);
  const path = join(folder, `broadsheet-${isoDay(now)}.jsonl.gz`);
  if (existsSync(path) || !(await isPastFirstHour(db, now))) return;

  await makePrivateFolder(folder);
  requireRoom(settings, dailyBackups(settings)[0]?.bytes);
  await backUp(context, path, { signal });

  // Only now that the new copy is on the disk.
  for (const old of dailyBackups(settings).slice(BACKUPS_KEPT)) rmSync(old.path);
  await syncFolder(folder);
}
