import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { HOUR, isoDay, shift } from '@/lib/core/time';
import { requireRoom } from '@/lib/db/disk-room';
import { either, withLease } from '@/lib/db/leases';
import { backUp, type StoreContext } from './back-up';
import { backupFolder, BACKUPS_KEPT, dailyBackups } from './daily-files';

/** Backs the embedded store up, unless that has been done today. A Postgres server has its operator's own means. */
export function backUpDaily(context: StoreContext, signal?: AbortSignal, now = new Date()): Promise<void> {
  return withLease(context, ['daily backup'], (held, lost) => backUpIfDue(held, now, either(lost, signal)));
}

async function backUpIfDue(context: StoreContext, now: Date, signal?: AbortSignal): Promise<void> {
  const { settings, db } = context;
  const [folder, before] = [backupFolder(settings), dailyBackups(settings)];
  const path = join(folder, `broadsheet-${isoDay(now)}.jsonl.gz`);
  // In its first hour a store has little to lose, and its copy would stand for the whole day.
  if (
    settings.DATABASE_URL ||
    existsSync(path) ||
    !(await db.source.findFirst({ where: { format: { not: 'sample' }, createdAt: { lt: shift(now, -HOUR) } } }))
  )
    return;

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(folder).filter((one) => one.endsWith('.part'))) rmSync(join(folder, name));
  requireRoom(settings, before[0]?.bytes);
  await backUp(context, path, { signal });
  for (const old of dailyBackups(settings).slice(BACKUPS_KEPT)) rmSync(old.path);
}
