import { beforeAll, expect, it } from 'vitest';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { sha256 } from '@/lib/core/ids';
import { useDesk } from '../support/desk';

const desk = useDesk();
const texts = ['The first report.', 'The second report.'];
const uid = sha256(texts[0]);
beforeAll(() =>
  desk.import(texts.map((text, n) => ({ url: `https://news.example/${n}`, title: `Report ${n}`, text }))),
);

/** Tampers as the database's owner can, verifies, and takes the tampering back. */
async function faultsAfter(statement, { pastTriggers = true } = {}) {
  let faults;
  await desk
    .transaction(async (tx) => {
      if (pastTriggers) await tx.$executeRawUnsafe('SET LOCAL session_replication_role = replica');
      await tx.$executeRawUnsafe(statement);
      ({ faults } = await verifyArchive(tx));
      throw new Error('Undo');
    })
    .catch((error) => expect(error.message).toBe('Undo'));
  return faults;
}

it('finds an untouched archive intact', async () => {
  expect(await verifyArchive(desk.db)).toEqual({ originals: 2, erased: 0, unlinked: 0, leaves: 2, faults: [] });
});

it.each([
  [`UPDATE raw_archive SET content = 'Forged.'`, 'was altered'],
  [`UPDATE raw_archive SET content = 'Forged.', content_sha256 = '${sha256('Forged.')}'`, 'was altered'],
  [`UPDATE raw_archive SET content_sha256 = 'other'`, 'wrong hash'],
  ['UPDATE raw_archive SET content = NULL, erased_at = now()', 'no tombstone'],
  ['DELETE FROM raw_archive', 'not in the archive'],
])('names the original after %s', async (statement, fault) => {
  const faults = await faultsAfter(`${statement} WHERE archive_uid = '${uid}'`);
  expect(faults.length).toBeGreaterThan(0);
  for (const line of faults) expect(line).toMatch(new RegExp(`${uid}.*${fault}`));
});

it.each([
  'DROP TRIGGER append_only ON raw_archive',
  'ALTER TABLE sightings DISABLE TRIGGER only_erasure',
  'CREATE OR REPLACE TRIGGER append_only BEFORE TRUNCATE ON decisions EXECUTE FUNCTION refuse_change()',
  "CREATE OR REPLACE FUNCTION allow_only_erasure() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'",
])('names the trigger after %s', async (statement) => {
  expect(await faultsAfter(statement, { pastTriggers: false })).toContainEqual(expect.stringMatching(/^The trigger/));
});
