import { once } from 'node:events';
import { mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, onTestFinished } from 'vitest';
import { loadSettings } from '@/lib/core/settings';
import { tryFolderLock } from '@/lib/db/embedded/folder-lock';
import { countPendingJobs } from '@/lib/queue/job-table';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { runCommand, startCommand } from '../support/command';
import { newStore } from '../support/desk';
import { startSite } from '../support/site';

let store, folder;
beforeEach(async () => {
  store = await newStore({ postgres: false });
  folder = store.env.BROADSHEET_DATA_DIR;
});
afterEach(() => store.remove());

const open = (holder, dataDir = folder) =>
  createRuntime(loadSettings({ ...store.env, BROADSHEET_DATA_DIR: dataDir }, ''), holder);

it('never gives the lock to two of many racing openers', async () => {
  let wins = 0;
  for (let round = 1; round <= 30; round += 1) {
    const attempts = await Promise.all(Array.from({ length: 1 + (round % 6) }, () => tryFolderLock(folder, 'command')));
    const winners = attempts.filter((attempt) => 'release' in attempt);
    expect(winners.length).toBeLessThan(2);
    wins += winners.length;
    await winners[0]?.release();
  }
  expect(wins).toBeGreaterThanOrEqual(5);
});

it('joins a command to the server and refuses a second server, even at a long path', async () => {
  const deep = join(folder, 'a folder with a very long name '.repeat(5), 'données');
  mkdirSync(deep, { recursive: true });
  renameSync(join(folder, 'postgres'), join(deep, 'postgres'));
  const server = await open('server', deep);
  const command = await open('command', deep);
  await command.db.deniedName.create({ data: { name: 'shared' } });
  await command.close();
  expect([server.database.mode, command.database.mode]).toEqual(['owned', 'joined']);
  await expect(open('server', deep)).rejects.toThrow(/in use by another Broadsheet server/);
  expect(await server.db.deniedName.count()).toBe(1);
  expect(statSync(join(deep, 'run')).mode & 0o777).toBe(0o700);
  await server.close();
});

it('opens after its holder is killed, with its rows, and with the unfinished work queued again', async () => {
  const site = await startSite();
  onTestFinished(site.close);
  const entry = `<item><title>Held</title><link>${site.url}/held</link></item>`;
  await runCommand(store.env, [
    'source',
    'add',
    site.put('/feed', `<rss version="2.0"><channel>${entry}</channel></rss>`),
  ]);
  const child = startCommand(store.env, ['crawl']);
  site.put('/held', () => child.kill('SIGKILL'));
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);

  const server = await open('server');
  const jobs = await server.queue.boss.fetch('page');
  expect([await server.db.article.count(), await server.db.lease.count(), jobs.length]).toEqual([1, 0, 1]);
  expect(await countPendingJobs(server.db, ['page'])).toBe(1);
  await server.close();
});

it('names the setting when the data folder is a file', async () => {
  writeFileSync(join(folder, 'file'), '');
  await expect(open('server', join(folder, 'file'))).rejects.toThrow(/Cannot write to BROADSHEET_DATA_DIR/);
});
