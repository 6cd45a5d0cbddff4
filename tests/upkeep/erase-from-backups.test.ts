import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { startWorkers } from '@/cli/jobs';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { DAY, fromNow } from '@/lib/core/time';
import { countPendingJobs } from '@/lib/queue/job-table';
import { backUp } from '@/lib/upkeep/backup/back-up';
import { backUpDaily } from '@/lib/upkeep/backup/daily-backup';
import { backupFolder, dailyBackups } from '@/lib/upkeep/backup/daily-files';
import { readHeader } from '@/lib/upkeep/backup/format';
import { restore } from '@/lib/upkeep/backup/restore';
import { eraseArticle, ERASERS } from '@/lib/upkeep/erase';
import { runCommand } from '../support/command';
import { newStore, openDesk, signedIn } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';

const WORD = 'zarnwick';
const LETTER = { url: 'https://post.example/letter', title: 'A letter', text: `It names ${WORD}.`, publisher: 'Post' };
const FERRY = { url: 'https://quay.example/ferry', title: 'Ferry', text: 'The ferry runs again.', publisher: 'Quay' };

let desk, erasure;
beforeEach(async () => {
  desk = await openDesk({}, { postgres: false });
  erasure = { userId: (await signedIn(desk, 'admin')).id, reason: 'Asked for.' };
  await desk.import([LETTER, FERRY]);
  await desk.db.source.updateMany({ data: { createdAt: fromNow(-9 * DAY) } });
  for (const days of [-2, -1, 0]) await backUpDaily(desk, undefined, fromNow(days * DAY));
});
afterEach(() => desk.close());

const letter = () => desk.db.article.findFirstOrThrow({ where: { url: LETTER.url } });

/** For each daily backup, whether it holds the word, as text or in an original's bytes. */
function backupsHoldWord() {
  const spellings = new RegExp(`${WORD}|${Buffer.from(WORD).toString('hex')}`);
  return dailyBackups(desk.settings).map(({ path }) => spellings.test(gunzipSync(readFileSync(path)).toString()));
}

async function restored(path, options) {
  const target = await openDesk({}, { workers: false });
  onTestFinished(target.close);
  await restore(target, path, options);
  return target;
}

const urlsIn = async ({ db }) => (await db.article.findMany({ orderBy: { url: 'asc' } })).map(({ url }) => url);

/** A copy in a folder of its own, as on another machine: the desk's record of erasures is not where it says. */
function carriedAway(path) {
  const folder = mkdtempSync(join(tmpdir(), 'broadsheet-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const text = gunzipSync(readFileSync(path)).toString();
  writeFileSync(join(folder, 'copy.gz'), gzipSync(text.replace(/"notesFolder":"/, '$&/gone')));
  return join(folder, 'copy.gz');
}

it('rewrites the daily backups by itself after an erasure, and each keeps its own moment', async () => {
  await desk.import([{ ...FERRY, url: 'https://quay.example/later', text: 'A bridge is planned.' }]);
  const paths = dailyBackups(desk.settings).map(({ path }) => path);
  const { createdAt } = await readHeader(paths[2]);
  expect(backupsHoldWord()).toEqual([true, true, true]);
  const stop = startWorkers(desk, ['upkeep']);
  await ERASERS.article(desk, (await letter()).id, erasure);
  await vi.waitUntil(async () => (await countPendingJobs(desk.db, ['upkeep'])) === 0, { timeout: 200_000 });
  await stop();
  expect(backupsHoldWord()).toEqual([false, false, false]);
  expect(readdirSync(backupFolder(desk.settings))).toHaveLength(4);
  expect(await readHeader(paths[2])).toMatchObject({ createdAt });

  const target = await restored(carriedAway(paths[2]));
  expect(await urlsIn(target)).toEqual([FERRY.url]);
  expect(await verifyArchive(target.db)).toMatchObject({ erased: 1, faults: [] });

  const written = paths.map((path) => statSync(path).mtimeMs);
  await backUpDaily(desk);
  expect(paths.map((path) => statSync(path).mtimeMs)).toEqual(written);
});

it('keeps the backups that it has until a new one is whole', async () => {
  await ERASERS.article(desk, (await letter()).id, erasure);
  await expect(backUpDaily(desk, AbortSignal.abort())).rejects.toThrow();
  expect(backupsHoldWord()).toEqual([true, true, true]);
});

it('rewrites a backup of an earlier release, which does not say what was erased before it, and drops damaged ones', async () => {
  await eraseArticle(desk, (await letter()).id, erasure);
  const [newest, ...others] = dailyBackups(desk.settings).map(({ path }) => path);
  const text = gunzipSync(readFileSync(newest)).toString();
  writeFileSync(newest, gzipSync(text.replace(/"erasureMark":\d+,/, '')));
  for (const path of others) writeFileSync(path, text);
  await backUpDaily(desk);
  expect(backupsHoldWord()).toEqual([false]);
});

it('keeps out an erased article that is younger than the backup', async () => {
  const young = { ...LETTER, url: 'https://post.example/young', text: 'Written after the backup.' };
  await desk.import([young]);
  await ERASERS.article(desk, (await desk.db.article.findFirstOrThrow({ where: { url: young.url } })).id, erasure);
  const target = await restored(dailyBackups(desk.settings)[0].path);
  expect(await target.import([young])).toMatchObject({ created: 0 });
});

it('says when it finds no record of erasures, and takes a data folder or a later backup as one', async () => {
  const copy = carriedAway(dailyBackups(desk.settings)[0].path);
  await ERASERS.article(desk, (await letter()).id, erasure);
  const later = join(desk.env.BROADSHEET_DATA_DIR, 'later.gz');
  await backUp(desk, later);
  const store = await newStore();
  onTestFinished(store.remove);

  const mistyped = await runCommand(store.env, ['restore', copy, '--erasures', 'nowhere']);
  expect(mistyped).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was restored') });
  const { stdout } = await runCommand(store.env, ['restore', copy]);
  expect(stdout).toMatch(/No record of erasures was found[^]*--erasures PATH[^]*Restored 2 articles/);
  for (const given of [desk.env.BROADSHEET_DATA_DIR, later])
    expect(await urlsIn(await restored(copy, { erasures: [given] }))).toEqual([FERRY.url]);
});

it.each([
  ['article', 'id'],
  ['source', 'sourceId'],
  ['original', 'archiveUid'],
])('does not bring an erased %s back from a backup that is yet to be rewritten', async (what, key) => {
  // The backups know the article only by its earlier text.
  await desk.import([{ ...LETTER, text: `${LETTER.text} It was edited.` }]);
  await ERASERS[what](desk, (await letter())[key], erasure);

  const target = await restored(dailyBackups(desk.settings).at(-1).path);
  expect(await columnsHolding(target, WORD)).toEqual([]);
  expect(await target.db.article.findMany({ select: { url: true } })).toEqual([{ url: FERRY.url }]);
  expect(await verifyArchive(target.db)).toMatchObject({ erased: 1, faults: [] });
  expect(await target.import([LETTER])).toMatchObject({ created: 0 });
});

it('repeats the erasure of an admin whom the backup does not know', async () => {
  const newcomer = await signedIn(desk, 'admin', 'newcomer');
  await ERASERS.article(desk, (await letter()).id, { ...erasure, userId: newcomer.id });
  const copy = join(backupFolder(desk.settings), 'renamed.gz');
  copyFileSync(dailyBackups(desk.settings)[0].path, copy);
  expect(await columnsHolding(await restored(copy), WORD)).toEqual([]);
});
