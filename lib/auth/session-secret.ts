import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unguessable } from '@/lib/core/ids';
import type { Settings } from '@/lib/core/settings';

const secretFile = (settings: Settings): string => join(settings.BROADSHEET_DATA_DIR, 'session-secret');

export function saveSessionSecret(settings: Settings, secret: string): void {
  mkdirSync(settings.BROADSHEET_DATA_DIR, { recursive: true, mode: 0o700 });
  const draft = `${secretFile(settings)}.${process.pid}`;
  writeFileSync(draft, secret, { mode: 0o600 });
  renameSync(draft, secretFile(settings));
}

/** The key that seals session cookies: the setting, or else one made on first use and kept in the data folder. */
export function sessionSecret(settings: Settings): string {
  if (settings.BROADSHEET_SECRET) return settings.BROADSHEET_SECRET;
  if (!existsSync(secretFile(settings))) saveSessionSecret(settings, unguessable(32));
  return readFileSync(secretFile(settings), 'utf8').trim();
}
