import { randomBytes } from 'node:crypto';
import { statfsSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createDeflate } from 'node:zlib';
import PDFDocument from 'pdfkit';
import { expect, it, onTestFinished, vi } from 'vitest';
import { RawArchive } from '@/lib/archive/raw-archive';
import { sha256 } from '@/lib/core/ids';
import { RESERVE_BYTES } from '@/lib/db/disk-room';
import { PART_BYTES } from '@/lib/db/stage-bytes';
import { eraseArticle } from '@/lib/upkeep/erase';
import { importFile } from '@/lib/upkeep/intake';
import { whileRefusing } from '../support/crawling';
import { useDesk } from '../support/desk';

vi.mock('node:fs', { spy: true });

const desk = useDesk({}, { postgres: false });
const upload = (bytes) => importFile(desk, Readable.from([bytes]));

function pdfWith(addTo) {
  const document = new PDFDocument({ compress: false }).text('The kiln ran hot all week.');
  addTo(document);
  document.end();
  return buffer(document);
}

const longPdf = () => pdfWith((document) => document.ref({}).end(randomBytes(3.5 * PART_BYTES)));

it('archives a long file byte for byte, also after its last holder was erased', async () => {
  const file = await longPdf();
  const archiveUid = sha256(file);
  const archive = new RawArchive(desk.db);
  expect(await upload(file)).toMatchObject({ created: 1 });
  expect(sha256((await archive.getByUid(archiveUid)).content)).toBe(archiveUid);

  const { id, sourceId } = await desk.db.article.findFirst({ where: { archiveUid } });
  await eraseArticle(desk, id, { userId: null, reason: 'Asked for.' });
  const again = { source: sourceId, sourceRef: 'https://elsewhere.example/', content: file, injectionFlags: [] };
  await desk.transaction((tx) => new RawArchive(tx).append(again));
  expect(sha256((await archive.getByUid(archiveUid)).content)).toBe(archiveUid);
});

it('refuses a file whose original cannot be stored', async () => {
  const file = await longPdf();
  expect(await whileRefusing(desk, 'raw_archive', 'true', () => upload(file))).toMatchObject({
    created: 0,
    failedCount: 1,
  });
  expect(await desk.db.article.count({ where: { archiveUid: null } })).toBe(0);
});

it('refuses a file that the disk has too little room for', async () => {
  const file = await longPdf();
  vi.mocked(statfsSync).mockReturnValue({ bavail: RESERVE_BYTES + file.length, bsize: 1 });
  onTestFinished(() => vi.mocked(statfsSync).mockRestore());
  await expect(upload(file)).rejects.toThrow('disk is nearly full');
});

it('refuses a small PDF that unpacks past the limit on memory', async () => {
  const megabytes = Array(600).fill(Buffer.alloc(2 ** 20, ' '));
  const packed = await buffer(Readable.from(megabytes).pipe(createDeflate({ level: 1 })));
  const file = await pdfWith((document) => {
    const stream = document.ref({ Filter: 'FlateDecode' });
    stream.end(packed);
    document.page.dictionary.data.Contents = stream;
  });
  expect((await upload(file)).failed).toMatchObject([{ reason: expect.stringContaining('512 MB of memory') }]);
});
