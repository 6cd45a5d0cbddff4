import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parseCheckpoint } from '@/lib/archive/log/checkpoint';
import { getCheckpoint } from '@/lib/archive/log/proofs';
import { writeLog } from '@/lib/archive/log/write-log';
import { SAMPLE_ERASURE } from '@/lib/archive/tombstones';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { sha256 } from '@/lib/core/ids';
import { backUp } from '@/lib/upkeep/backup/back-up';
import { restore } from '@/lib/upkeep/backup/restore';
import { rewriteBackup } from '@/lib/upkeep/backup/rewrite-backup';
import { eraseArticle, eraseSource } from '@/lib/upkeep/erase';
import { runCommand } from '../support/command';
import { openDesk, useDesk } from '../support/desk';

const desk = useDesk({}, { postgres: false });
const report = (n, publisher = 'News') => ({
  url: `https://${publisher}.example/${n}`,
  title: `Report ${n}`,
  text: `This is report ${n}.`,
  publishedAt: '2026-01-01',
  publisher,
});
const uid = sha256(report(1).text);
const ITS = `WHERE archive_uid = '${uid}'`;
const ITS_SIGHTING = `WHERE sighting_id IN (SELECT id FROM sightings ${ITS})`;
const forged = sha256('Forged.');
const fileOf = (name) => join(desk.env.BROADSHEET_DATA_DIR, name);
let checkpoint;

beforeAll(async () => {
  await desk.import([0, 1, 2].map((n) => report(n)));
  await backUp(desk, fileOf('early.gz'));
  await desk.import([report(3)]);
  const { note } = await getCheckpoint(desk.db);
  writeFileSync(fileOf('kept.txt'), note);
  checkpoint = parseCheckpoint(note);
});

/** Tampers past the triggers as a superuser can, verifies without and with the checkpoint, and takes it all back. */
async function faultsAfter(statements, { logAnew = false } = {}) {
  const relogging = [
    'DELETE FROM log_leaves',
    'DELETE FROM log_salts',
    "INSERT INTO log_backlog SELECT id, 'sighting', seen_at FROM sightings",
    "INSERT INTO log_backlog SELECT id, 'erasure', erased_at FROM sightings WHERE erased_at IS NOT NULL",
  ];
  let faults;
  await desk
    .transaction(async (tx) => {
      await tx.$executeRawUnsafe('SET LOCAL session_replication_role = replica');
      for (const statement of [...statements, ...(logAnew ? relogging : [])]) await tx.$executeRawUnsafe(statement);
      await writeLog({ transaction: (work) => work(tx) });
      faults = { alone: (await verifyArchive(tx)).faults, kept: (await verifyArchive(tx, { checkpoint })).faults };
      throw new Error('Undo');
    })
    .catch((error) => expect(error.message).toBe('Undo'));
  return faults;
}

describe.each([
  [
    'rewrites an original with its hash',
    `replaced by ${forged}`,
    [
      `UPDATE raw_archive SET content = 'Forged.', content_sha256 = '${forged}', archive_uid = '${forged}' ${ITS}`,
      ...['sightings', 'revisions', 'articles'].map((table) => `UPDATE ${table} SET archive_uid = '${forged}' ${ITS}`),
    ],
  ],
  [
    'removes a row',
    'sighting was removed',
    ['sightings', 'raw_archive', 'revisions', 'articles'].map((table) => `DELETE FROM ${table} ${ITS}`),
  ],
  ['changes when it was seen', 'now says 2020', [`UPDATE sightings SET seen_at = '2020-06-01' ${ITS}`]],
  [
    'changes when it was published',
    'a date or another',
    [
      `UPDATE sightings SET published_at = '2020-06-01' ${ITS}`,
      `UPDATE raw_archive SET source_timestamp = '2020-06-01' ${ITS}`,
    ],
  ],
  ['changes its address', 'its address', [`UPDATE log_salts SET address = 'https://other.example/' ${ITS_SIGHTING}`]],
  [
    'wipes an original with no erasure leaf',
    'was wiped',
    [
      `INSERT INTO tombstones (kind, hash, reason) VALUES ('content', '${uid}', 'Made up.')`,
      `UPDATE raw_archive SET content = NULL, erased_at = now() ${ITS}`,
      `UPDATE sightings SET url = NULL, erased_at = now() ${ITS}`,
      `DELETE FROM log_salts ${ITS_SIGHTING}`,
    ],
  ],
])('a superuser who %s', (_, fault, statements) => {
  it('is found by the log', async () => {
    expect((await faultsAfter(statements)).alone).toEqual([expect.stringMatching(`${uid}.*${fault}`)]);
  });

  it('and writes the log anew, is found by a kept checkpoint', async () => {
    expect(await faultsAfter(statements, { logAnew: true })).toEqual({
      alone: [],
      kept: [expect.stringContaining('does not extend that checkpoint')],
    });
  });
});

it.each([
  ['DELETE FROM log_leaves WHERE position = 1', 'Leaf 1 of the log was removed'],
  ['DELETE FROM log_leaves WHERE position = 3', 'not in the log'],
  ['UPDATE log_leaves SET hashes = sha256(hashes) WHERE position = 2', 'Leaf 2 of the log was removed or altered'],
  [`UPDATE raw_archive SET source_timestamp = now() ${ITS}`, 'none of its sightings has'],
  ['DELETE FROM log_key', 'did not sign that checkpoint'],
])('names the fault after %s', async (statement, fault) => {
  expect((await faultsAfter([statement])).kept).toContainEqual(expect.stringContaining(fault));
});

it('still extends the checkpoint after an erasure, the return of its bytes, and the clearing of a sample', async () => {
  const { id } = await desk.db.article.findFirstOrThrow({ where: { archiveUid: uid } });
  await eraseArticle(desk, id, { userId: null, reason: 'Asked for.' });
  await desk.settle();
  expect(await verifyArchive(desk.db, { checkpoint })).toMatchObject({ erased: 1, leaves: 5, faults: [] });
  await desk.import([report(1, 'Wire'), report(9, 'Sample')]);
  const { sourceId } = await desk.db.article.findFirstOrThrow({ where: { title: 'Report 9' } });
  await eraseSource(desk, sourceId, SAMPLE_ERASURE);
  await desk.settle();
  expect(await verifyArchive(desk.db, { checkpoint })).toMatchObject({ erased: 1, leaves: 8, faults: [] });
  expect(await runCommand(desk.env, ['archive', 'verify', '--checkpoint', fileOf('kept.txt')])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('extends that checkpoint'),
  });
});

it('takes the salt out of a backup that is rewritten, which restores as a fork with the same key', async () => {
  const count = (section) =>
    gunzipSync(readFileSync(fileOf('early.gz')))
      .toString()
      .split(`["${section}",`).length - 1;
  expect([count('log_salts'), count('log_leaves')]).toEqual([3, 3]);
  await rewriteBackup(desk, fileOf('early.gz'));
  expect([count('log_salts'), count('log_leaves')]).toEqual([2, 3]);

  const fork = await openDesk({ BROADSHEET_PUBLIC_URL: 'https://moved.example' }, { workers: false });
  onTestFinished(fork.close);
  await restore(fork, fileOf('early.gz'));
  expect(await getCheckpoint(fork.db)).toEqual(await getCheckpoint(desk.db, 3));
  await writeLog(fork);
  expect(await verifyArchive(fork.db)).toMatchObject({ erased: 1, leaves: 4, faults: [] });
  expect((await verifyArchive(fork.db, { checkpoint })).faults).toEqual([
    expect.stringContaining('older backup forks'),
  ]);
});
