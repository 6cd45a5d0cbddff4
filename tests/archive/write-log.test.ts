import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'esbuild';
import { range } from 'es-toolkit';
import { expect, it, onTestFinished } from 'vitest';
import { parseCheckpoint } from '@/lib/archive/log/checkpoint';
import { getCheckpoint, proveConsistency, proveOriginal } from '@/lib/archive/log/proofs';
import { writeLog } from '@/lib/archive/log/write-log';
import { RawArchive } from '@/lib/archive/raw-archive';
import { buryOriginal } from '@/lib/archive/tombstones';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { sha256 } from '@/lib/core/ids';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { readMigrations } from '@/lib/db/migrate';
import { importSourceOf } from '@/lib/sources/manage-sources';
import { getStatus } from '@/lib/upkeep/status';
import { newStore, openDesk, POSTGRES, useDesk } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';
import { MTH, PATH, PROOF } from './rfc-9162';

const desk = useDesk({}, { workers: false });

async function sight(db, ...contents) {
  const { id: source } = await importSourceOf(db, 'Press');
  const entryOf = (content) => ({
    source,
    content,
    sourceRef: `https://press.example/${content}?token=1`,
    shownUrl: `https://press.example/${content}`,
    injectionFlags: [],
  });
  await new RawArchive(db).append(...contents.map(entryOf));
}
const leavesOf = async ({ db }) =>
  (await db.logLeaf.findMany({ orderBy: { position: 'asc' } })).map(({ leaf }) => leaf);
const inBase64 = (hashes) => hashes.map((hash) => hash.toString('base64'));

it('counts what waits for a leaf as pending, and as no fault', async () => {
  await sight(desk.db, 'first');
  expect((await getStatus(desk)).pendingJobs).toBe(1);
  expect(await verifyArchive(desk.db)).toMatchObject({ leaves: 0, faults: [] });
  await expect(proveOriginal(desk.db, sha256('first'))).rejects.toMatchObject({ code: 'busy' });
  await writeLog(desk);
  expect((await getStatus(desk)).pendingJobs).toBe(0);
});

it('logs each sighting once among several writers, and gives the proofs of the RFC', async () => {
  await Promise.all(
    range(5).map(async (worker) => {
      for (const round of range(4)) {
        await desk.transaction((tx) => sight(tx, 'first', ...range(worker + 1).map((n) => `${worker}-${round}-${n}`)));
        await writeLog(desk);
      }
    }),
  );
  const leaves = await leavesOf(desk);
  expect(await verifyArchive(desk.db)).toMatchObject({ originals: 61, leaves: 61, faults: [] });
  const { leaf, index, path, note } = await proveOriginal(desk.db, sha256('3-2-1'));
  expect(Buffer.from(leaf, 'base64').toString()).toBe(leaves[index]);
  expect([path, parseCheckpoint(note).root]).toEqual([inBase64(PATH(index, leaves)), MTH(leaves)]);
  expect((await proveConsistency(desk.db, 13, 50)).path).toEqual(inBase64(PROOF(13, leaves.slice(0, 50))));
  await expect(proveConsistency(desk.db, 13, 62)).rejects.toMatchObject({ code: 'invalid_input' });
  await expect(proveConsistency(desk.db, 13, 12)).rejects.toMatchObject({ code: 'invalid_input' });
});

// The embedded store has one transaction at a time.
it.runIf(POSTGRES)('logs a sighting that commits after a later one was logged', async () => {
  await desk.transaction(async (tx) => {
    await sight(tx, 'slow');
    await sight(desk.db, 'quick');
    await writeLog(desk);
  });
  await writeLog(desk);
  const indexOf = async (content) => (await proveOriginal(desk.db, sha256(content))).index;
  expect(await indexOf('slow')).toBe((await indexOf('quick')) + 1);
});

it('keeps no address of what is erased while it waits', async () => {
  await sight(desk.db, 'zarnwick');
  await desk.transaction((tx) => buryOriginal(tx, sha256('zarnwick'), { userId: null, reason: 'Asked for.' }));
  expect(await columnsHolding(desk, 'zarnwick')).toEqual([]);
  await writeLog(desk);
  expect((await leavesOf(desk)).slice(-2).map((leaf) => leaf.split('\n')[1])).toEqual([
    'kind sighting',
    'kind erasure',
  ]);
  expect((await verifyArchive(desk.db)).faults).toEqual([]);
});

it('logs what was stored before the upgrade in its order, says so, and keeps keys out', async () => {
  await desk.import([{ url: 'https://press.example/kept', title: 'Kept', text: 'It was here before.' }]);
  await desk.database.pool.query('DROP TABLE log_leaves, log_salts, log_key, log_backlog');
  await desk.database.pool.query(readMigrations().find(({ name }) => name.endsWith('_archive_log')).script);
  await writeLog(desk);
  const leaves = await leavesOf(desk);
  const times = leaves.filter((leaf) => leaf.includes('kind sighting')).map((leaf) => /^seen (.+)$/m.exec(leaf)[1]);
  expect(times).toEqual(times.toSorted());
  expect(leaves.filter((leaf) => /^logged-later 2/m.test(leaf))).toHaveLength((await desk.db.sighting.count()) + 1);
  expect(new Set((await desk.db.logSalt.findMany()).map(({ address }) => address))).toEqual(
    new Set(['https://press.example/', 'https://press.example/kept']),
  );
  expect((await verifyArchive(desk.db)).faults).toEqual([]);
});

it('loses and repeats nothing when the writer is killed', async () => {
  const outfile = join(PACKAGE_ROOT, '.bench/killed-writer.js');
  const entryPoints = [join(import.meta.dirname, 'killed-writer.ts')];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  const { env, remove } = await newStore();
  onTestFinished(remove);
  const before = await openDesk(env, { postgres: false, workers: false });
  await sight(before.db, ...range(700).map(String));
  await before.close();

  const writer = spawn(process.execPath, ['--liftoff-only', outfile], { env, stdio: 'inherit' });
  expect(await once(writer, 'exit')).toEqual([null, 'SIGKILL']);
  const after = await openDesk(env, { postgres: false, workers: false });
  onTestFinished(after.close);
  const checkpoint = parseCheckpoint((await getCheckpoint(after.db)).note);
  expect(checkpoint.size).toBe(500);
  await writeLog(after);
  expect(await verifyArchive(after.db, { checkpoint })).toMatchObject({ leaves: 700, faults: [] });
});
