import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { checkEvidence } from '@/lib/archive/evidence/check-evidence';
import { evidenceOfEdit, evidenceOfOriginal } from '@/lib/archive/evidence/write-evidence';
import { parseCheckpoint, parseVerifier } from '@/lib/archive/log/checkpoint';
import { getCheckpoint } from '@/lib/archive/log/proofs';
import { writeLog } from '@/lib/archive/log/write-log';
import { RawArchive } from '@/lib/archive/raw-archive';
import { sha256 } from '@/lib/core/ids';
import { importSourceOf } from '@/lib/sources/manage-sources';
import { MAIL } from '@/lib/sources/parse/item';
import { eraseOriginal } from '@/lib/upkeep/erase';
import { runCommand } from '../support/command';
import { follow, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';
import { rss } from '../support/site';

const desk = useDesk();
const site = useSite();
const BEFORE = { url: 'https://press.example/price', title: 'Price', text: 'The price is ten dollars.' };
const AFTER = { ...BEFORE, text: 'The price is twelve dollars.' };
const uid = sha256(BEFORE.text);
const evidenceOf = async (hash, options) => buffer(await evidenceOfOriginal(desk.db, hash, options ?? {}));
let kept, key, zip;

async function archive(content, details) {
  const { id: source } = await importSourceOf(desk.db, 'Post');
  const entry = { source, sourceRef: 'https://post.example/', content, injectionFlags: [], ...details };
  await desk.transaction((tx) => new RawArchive(tx).append(entry));
  await writeLog(desk);
  return sha256(content);
}

beforeAll(async () => {
  await desk.import([BEFORE]);
  kept = await getCheckpoint(desk.db);
  key = parseVerifier(kept.key);
  await desk.import([AFTER]);
  zip = await evidenceOf(uid);
});

it('is checked by the command with no store, and only against something trusted', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'broadsheet-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'evidence.zip'), zip);
  const check = (...flags) =>
    runCommand({ BROADSHEET_DATA_DIR: folder }, ['archive', 'check', 'evidence.zip', ...flags]);
  expect(await check('--key', kept.key)).toMatchObject({ code: 0, stdout: expect.stringContaining(BEFORE.url) });
  expect(await check()).toMatchObject({ code: 1, stderr: expect.stringContaining('proves nothing') });
  expect(readdirSync(folder)).toEqual(['evidence.zip']);
});

it('is checked against a kept checkpoint when it was made for that size', async () => {
  const checkpoint = parseCheckpoint(kept.note);
  expect(() => checkEvidence(zip, { checkpoint })).toThrow('evidence for size 1');
  const fitting = await evidenceOf(uid, { size: 1 });
  expect(checkEvidence(fitting, { checkpoint }).sightings).toMatchObject([{ archiveUid: uid, address: BEFORE.url }]);
  expect(() => checkEvidence(fitting, { checkpoint: { ...checkpoint, root: Buffer.alloc(32) } })).toThrow('rewritten');
  await expect(evidenceOf(sha256(AFTER.text), { size: 1 })).rejects.toThrow('older than this original');
});

it.each([
  [`${uid}.txt`, 'ten', 'two', 'is not what was logged'],
  ['proofs.json', 'press.example', 'other.example', 'The address of'],
  ['proofs.json', 'seen 2', 'seen 1', 'not in the log'],
  ['proofs.json', '{', '', 'damaged'],
  ['checkpoint.txt', '\n2\n', '\n3\n', 'did not sign'],
  ['extra.txt', '', 'Forged.', 'has no proof'],
])('is refused once %s has %j changed to %j', (name, from, to, why) => {
  const files = unzipSync(zip);
  files[name] = strToU8(strFromU8(files[name] ?? new Uint8Array()).replace(from, to));
  expect(() => checkEvidence(zipSync(files), { key })).toThrow(why);
});

it('holds both revisions of an edit', async () => {
  const [first, edit] = await desk.db.revision.findMany({ orderBy: { number: 'asc' } });
  const { sightings } = checkEvidence(await buffer(await evidenceOfEdit(desk.db, edit.id, {})), { key });
  expect(sightings.map(({ archiveUid }) => archiveUid)).toEqual([uid, sha256(AFTER.text)]);
  await expect(evidenceOfEdit(desk.db, first.id, {})).rejects.toMatchObject({ code: 'not_found' });
});

it("gives the address without its source's key, and a leaf no outside text", async () => {
  const secret = '9f8a7b6c5d4e3f2a1b0c9d8e';
  const entry = { title: 'Paid', link: `${site.url}/paid?k=${secret}`, content: prose('paid') };
  await (await follow(desk, site.put(`/${secret}/feed`, rss([entry])), { fullText: false })).crawl();
  await desk.settle();
  const { archiveUid } = await desk.db.article.findFirstOrThrow({ where: { title: 'Paid' } });
  const proofs = strFromU8(unzipSync(await evidenceOf(archiveUid))['proofs.json']);
  expect(proofs).not.toContain(secret);
  expect(JSON.parse(proofs).sightings).toMatchObject([
    {
      address: `${site.url}/paid`,
      leaf: expect.stringMatching(
        /^broadsheet-log v1\nkind sighting\noriginal \w{64}\nseen [\d:.TZ-]+\naddress \w{64}\ndetails \w{64}\n$/,
      ),
    },
  ]);
});

it('sends a large original a part at a time', async () => {
  const large = await archive(randomBytes(3 * 2 ** 20));
  const parts = [];
  for await (const part of await evidenceOfOriginal(desk.db, large, {})) parts.push(part);
  expect(Math.max(...parts.map(({ length }) => length))).toBeLessThan(1.5 * 2 ** 20);
  expect(checkEvidence(Buffer.concat(parts), { key }).sightings).toMatchObject([{ archiveUid: large }]);
});

it('gives a message only to an admin, and what is erased to nobody', async () => {
  const message = await archive('Subject: Hello', { contentType: MAIL });
  await expect(evidenceOf(message, { forAdmin: false })).rejects.toMatchObject({ code: 'forbidden' });
  expect(checkEvidence(await evidenceOf(message, { forAdmin: true }), { key }).sightings).toHaveLength(1);
  await eraseOriginal(desk, message, { userId: null, reason: 'Asked for.' });
  await expect(evidenceOf(message, { forAdmin: true })).rejects.toMatchObject({ code: 'erased' });
});
