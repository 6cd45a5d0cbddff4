import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { isMessage, viewOriginal } from '@/lib/archive/view-original';
import { readArticle } from '@/lib/articles/read-article';
import { sha256 } from '@/lib/core/ids';
import { importItems } from '@/lib/ingest/import-items';
import { MAIL } from '@/lib/sources/parse/item';
import { importFile } from '@/lib/upkeep/intake';
import { rebuild } from '@/lib/upkeep/rebuild';
import { useDesk } from '../support/desk';
import { message, pdf, withFiles } from '../support/documents';

const desk = useDesk();
const upload = (bytes) => importFile(desk, Readable.from([Buffer.from(bytes)])).finally(desk.settle);
const storedOf = (bytes) => desk.db.article.findFirstOrThrow({ where: { archiveUid: sha256(bytes) } });
const report = (title) => pdf(title, [[['It was trained in Porto.']]]);

it("makes an attached PDF an article of the message's source, under its sender", async () => {
  const file = await report('Heron 2: A Report');
  const source = withFiles('Our report', 'It is attached.', [['application/octet-stream', file]]);
  expect([await upload(source), await upload(source)]).toMatchObject([{ created: 2 }, { created: 0, existing: 2 }]);
  const { id, sourceId } = await storedOf(file);
  expect(sourceId).toBe((await storedOf(source)).sourceId);
  expect(await readArticle(desk.db, id)).toMatchObject({
    title: 'Heron 2: A Report',
    publisher: 'The Chip Letter',
    tier: 'external',
  });
  expect([await isMessage(desk.db, sha256(source)), await isMessage(desk.db, sha256(file))]).toEqual([true, false]);
  await expect(viewOriginal(desk.db, sha256(source))).rejects.toThrow('personal links');
});

it('reads a message that has only a PDF, and reports a PDF that cannot be read', async () => {
  const files = [await report('Alder 3: A Report'), await pdf('', [[]])].map((file) => ['application/pdf', file]);
  expect(await upload(withFiles('Two files', '', files))).toMatchObject({
    created: 1,
    failed: [{ reason: expect.stringContaining('scan') }],
  });
});

it.each([
  ['uploaded', 'Boards', ({ source }) => upload(source)],
  ['derived', 'Racks', ({ id }) => rebuild(desk, { articleIds: [id] })],
])('keeps the article of a stored message that is %s again, with no edit', async (_, subject, readAgain) => {
  const letter = message(subject, '<p>They cost €20.</p>');
  const source = withFiles(
    `Fwd: ${subject} =?windows-1252?Q?=80?=`,
    'Look.',
    [['message/rfc822', letter]],
    'Ada <ada@firm.example>',
  );
  // The address, title and text that an earlier release gave it.
  const title = `Fwd: ${subject} ${new TextDecoder('windows-1252').decode(Uint8Array.of(0x80))}`;
  const identity = [/Message-ID: (.*)/.exec(source)[1], 'ada@firm.example', title, '2026-03-05T00:00:00.000Z'];
  const url = `mid:${sha256(JSON.stringify(identity))}`;
  const item = {
    url,
    guid: null,
    title,
    author: 'Ada',
    publishedAt: null,
    content: Buffer.from(source),
    contentType: MAIL,
  };
  const [{ articleId: id }] = await importItems(desk, [{ item, publisher: 'Imported mail' }]);
  await desk.db.article.update({ where: { id }, data: { title: 'Fwd', author: 'Ada' } });
  await desk.db.revision.updateMany({
    where: { articleId: id },
    data: { title: 'Fwd', text: 'Look.', textKey: 'old' },
  });

  await readAgain({ source, id });
  expect(
    await desk.db.article.findMany({ where: { archiveUid: sha256(source) }, include: { revisions: true } }),
  ).toMatchObject([
    { id, title: subject, author: 'The Chip Letter', editedAt: null, revisions: [{ text: 'They cost €20.' }] },
  ]);
});
