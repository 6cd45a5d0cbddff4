import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer as readAll } from 'node:stream/consumers';
import { gunzipSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RawArchive } from '@/lib/archive/raw-archive';
import { buryOriginal, burySightings } from '@/lib/archive/tombstones';
import { exportWarc } from '@/lib/archive/warc/export-warc';
import { readParts, readSightings } from '@/lib/archive/warc/read-sightings';
import { fieldLines } from '@/lib/archive/warc/warc-record';
import { newId, sha256 } from '@/lib/core/ids';
import { PART_BYTES } from '@/lib/db/stage-bytes';
import { importSourceOf } from '@/lib/sources/manage-sources';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });
const ERASURE = { userId: null, reason: 'Asked to.' };
const GZIP_HEADER = 10;
const GZIP_TRAILER = 8;
const LONG = Buffer.alloc(2 * PART_BYTES + 5, Buffer.from([0, 255, 13, 10, 128, 1, 2]));

const newPath = () => join(mkdtempSync(join(desk.env.BROADSHEET_DATA_DIR, 'export-')), 'desk.warc.gz');
const newSource = async () => (await importSourceOf(desk.db, newId())).id;
async function append(source, content, details = {}) {
  const entry = { source, sourceRef: 'https://a.example/1', content, injectionFlags: [], ...details };
  return (await desk.transaction((tx) => new RawArchive(tx).append(entry)))[0];
}

/** Fails unless each gzip member is exactly one record, with the length and digest that it claims. */
function readWarc(path) {
  const records = [];
  for (let rest = readFileSync(path); rest.length > 0;) {
    const { buffer, engine } = inflateRawSync(rest.subarray(GZIP_HEADER), { info: true }) as never;
    rest = rest.subarray(GZIP_HEADER + engine.bytesWritten + GZIP_TRAILER);
    const end = buffer.indexOf('\r\n\r\n');
    const [version, ...lines] = buffer.subarray(0, end).toString().split('\r\n');
    const fields = Object.fromEntries(lines.map((line) => /^([\w-]+): (.+)$/.exec(line).slice(1)));
    const block = buffer.subarray(end + 4, -4);
    expect([version, buffer.subarray(-4).toString()]).toEqual(['WARC/1.1', '\r\n\r\n']);
    expect(Object.keys(fields)).toHaveLength(lines.length);
    expect(fields).toMatchObject({
      'Content-Length': `${block.length}`,
      'WARC-Block-Digest': `sha256:${sha256(block)}`,
    });
    records.push({ ...fields, text: block.toString() });
  }
  return records;
}

async function exported(filter) {
  const path = newPath();
  await exportWarc(desk.db, path, filter);
  return readWarc(path).slice(1);
}

it('writes a warcinfo record, then each original under its address, in a private file', async () => {
  await desk.import([{ url: 'https://a.example/plover', title: 'Plover é', text: 'Plover 2 is out.' }]);
  const path = newPath();
  expect(await exportWarc(desk.db, path)).toEqual({ sightings: 1, altered: [] });
  const [warcinfo, ...resources] = readWarc(path);
  expect(warcinfo).toMatchObject({ 'WARC-Type': 'warcinfo', 'WARC-Filename': 'desk.warc.gz' });
  expect(resources).toMatchObject([
    {
      'WARC-Type': 'resource',
      'WARC-Target-URI': 'https://a.example/plover',
      'WARC-Date': (await desk.db.sighting.findFirstOrThrow()).seenAt.toISOString(),
      'WARC-Warcinfo-ID': warcinfo['WARC-Record-ID'],
      'WARC-Payload-Digest': `sha256:${sha256('Plover 2 is out.')}`,
      'Broadsheet-Title': 'Plover é',
      text: 'Plover 2 is out.',
    },
  ]);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

it('gives each address as it is shown, and the hash where there is none', async () => {
  const source = await newSource();
  const article = await desk.db.article.findFirstOrThrow();
  await append(source, 'linked', { sourceRef: 'https://a.example/plover?token=hush', articleId: article.id });
  await append(source, 'unlinked', { sourceRef: 'https://me:hush@b.example/hush?key=hush' });
  await append(source, 'mail', { sourceRef: 'mid:1', contentType: 'message/rfc822' });
  expect(Object.fromEntries((await exported({ source })).map((one) => [one.text, one['WARC-Target-URI']]))).toEqual({
    linked: article.url,
    unlinked: 'https://b.example/',
    mail: `urn:sha256:${sha256('mail')}`,
  });
});

it('lets no outside text forge a field or a record', async () => {
  const source = await newSource();
  const forged = '\r\nForged: yes\r\n\r\nWARC/1.1\r\nWARC-Type: resource\r\n\r\n';
  await append(source, forged, { title: `Title${forged}`, contentType: `text/html${forged}` });
  const [record, ...others] = await exported({ source });
  expect(others).toEqual([]);
  expect(record).toMatchObject({ 'Content-Type': 'application/octet-stream', text: forged });
  expect(record).not.toHaveProperty('Forged');

  const unit = fc.constantFrom(...'a: \r\n\t\0\v\x1c\x85\u2028');
  fc.assert(
    fc.property(fc.string({ unit }), (value) => /^(Name: [a: ]+\r\n)?$/.test(fieldLines({ Name: value }))),
    { seed: 1 },
  );
});

it('repeats shared bytes for each sighting, and leaves out what is erased', async () => {
  const source = await newSource();
  const share = (host) => append(source, 'shared', { sourceRef: `https://${host}/` });
  await share('one.example');
  await share('two.example');
  const { sightingId } = await share('gone.example');
  const { archiveUid } = await append(source, 'regretted');
  await desk.transaction((tx) => burySightings(tx, [sightingId], ERASURE));
  await desk.transaction((tx) => buryOriginal(tx, archiveUid, ERASURE));
  expect((await exported({ source })).map((one) => `${one['WARC-Target-URI']} ${one.text}`).sort()).toEqual([
    'https://one.example/ shared',
    'https://two.example/ shared',
  ]);
});

it('takes a period from its first moment up to its last, oldest first', async () => {
  const sourceId = await newSource();
  const { archiveUid } = await append(sourceId, 'daily');
  const days = [1, 2, 3, 4].map((day) => new Date(Date.UTC(2020, 0, day)));
  await desk.db.sighting.createMany({
    data: days.map((seenAt, index) => ({ id: `day-${9 - index}`, archiveUid, sourceId, urlKey: '', seenAt })),
  });
  const dates = (await exported({ from: days[1], to: days[3] })).map((one) => new Date(one['WARC-Date']));
  expect(dates).toEqual(days.slice(1, 3));
});

it('keeps the exact bytes of an empty original and of one that is read in parts', async () => {
  const source = await newSource();
  await append(source, '');
  await append(source, LONG);
  const digests = (await exported({ source })).map((one) => one['WARC-Block-Digest']);
  expect(digests).toEqual([`sha256:${sha256('')}`, `sha256:${sha256(LONG)}`]);
});

it('replaces an existing file only with a whole export', async () => {
  const path = newPath();
  writeFileSync(path, 'earlier');
  const stop = new AbortController();
  const watching = { signal: stop.signal, onProgress: () => stop.abort() };
  await expect(exportWarc(desk.db, path, {}, watching)).rejects.toThrow(/was stopped/);
  await expect(exportWarc(desk.db, path, { source: 'unknown' })).rejects.toThrow(/no source with that id/);
  await expect(exportWarc(desk.db, path, { to: new Date(0) })).rejects.toThrow(/no originals to export/);
  expect(readFileSync(path, 'utf8')).toBe('earlier');

  const { sightings } = await exportWarc(desk.db, path);
  expect(readWarc(path)).toHaveLength(sightings + 1);
  expect(readdirSync(dirname(path))).toEqual(['desk.warc.gz']);
});

it('fails rather than cut short an original that is erased while it is read', async () => {
  const { sightingId, archiveUid } = await append(await newSource(), LONG.subarray(1));
  const { value: sighted } = await readSightings(desk.db, [sightingId]).next();
  await desk.transaction((tx) => buryOriginal(tx, archiveUid, ERASURE));
  await expect(readAll(readParts(desk.db, sighted))).rejects.toThrow(/erased during the export/);
});

it('says why it cannot write to a path', async () => {
  const path = newPath();
  await expect(exportWarc(desk.db, `${path}.jsonl.gz`)).rejects.toThrow(/ends in \.warc\.gz/);
  await expect(exportWarc(desk.db, join(path, 'no-folder.warc.gz'))).rejects.toThrow(/^Cannot write/);
  mkdirSync(path);
  await expect(exportWarc(desk.db, path)).rejects.toThrow(/^Cannot write/);
  expect(readdirSync(dirname(path))).toEqual(['desk.warc.gz']);
});

it('names an altered original, and still writes it', async () => {
  const source = await newSource();
  const { archiveUid } = await append(source, 'honest');
  await desk.database.pool.query(`ALTER TABLE raw_archive DISABLE TRIGGER USER;
    UPDATE raw_archive SET content = 'rewritten' WHERE archive_uid = '${archiveUid}';
    ALTER TABLE raw_archive ENABLE TRIGGER USER`);
  const path = newPath();
  expect(await exportWarc(desk.db, path, { source })).toEqual({ sightings: 1, altered: [archiveUid] });
  expect(gunzipSync(readFileSync(path)).toString()).toContain('rewritten');
});
