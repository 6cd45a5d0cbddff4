import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '@/lib/core/settings';

export const BACKUPS_KEPT = 3;
const DAILY = /^broadsheet-\d{4}-\d\d-\d\d\.jsonl\.gz$/;

export const backupFolder = (settings: Settings): string => join(settings.BROADSHEET_DATA_DIR, 'backups');

/** Newest first. */
export function dailyBackups(settings: Settings): { path: string; bytes: number }[] {
  const folder = backupFolder(settings);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => DAILY.test(name)) : [];
  return names
    .sort()
    .reverse()
    .map((name) => ({ path: join(folder, name), bytes: statSync(join(folder, name)).size }));
}
