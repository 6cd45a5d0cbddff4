import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { loadSessionSecret } from '@/lib/auth/session-secret';
import { readClaims } from '@/lib/auth/sessions';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });
beforeEach(() => desk.db.secret.deleteMany());

/** The same database, and a data folder of its own. */
function anotherMachine(settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'broadsheet-machine-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { db: desk.db, settings: { ...desk.settings, BROADSHEET_DATA_DIR: folder, ...settings } };
}

it('gives one secret to machines that start at once, and to those that come later', async () => {
  const secrets = await Promise.all([1, 2, 3, 4].map(() => loadSessionSecret(anotherMachine())));
  secrets.push(await loadSessionSecret(anotherMachine()));
  expect(new Set(secrets).size).toBe(1);
  expect(secrets[0].length).toBeGreaterThanOrEqual(32);
});

it('keeps the secret that a store already holds, so that an upgrade signs nobody out', async () => {
  await desk.db.secret.create({ data: { name: 'session', value: 'f'.repeat(43) } });
  expect(await loadSessionSecret(anotherMachine())).toBe('f'.repeat(43));
});

it('prefers the setting, and does not store it', async () => {
  expect(await loadSessionSecret(anotherMachine({ BROADSHEET_SECRET: 's'.repeat(32) }))).toBe('s'.repeat(32));
  expect(await desk.db.secret.count()).toBe(0);
});

it('finds no claims in a cookie that names no session', () => {
  const claims = { userId: 'someone', epoch: 0 };
  expect(readClaims({ claims })).toBeNull();
  expect(readClaims({ claims: { ...claims, sessionId: '' } })).toBeNull();
  expect(readClaims({ claims: { ...claims, sessionId: 'one' } })).toEqual({ ...claims, sessionId: 'one' });
});
