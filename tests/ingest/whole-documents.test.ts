import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { viewOriginal } from '@/lib/archive/view-original';
import { unreadNotices } from '@/lib/articles/documents/unread-notices';
import { MAX_TEXT_LENGTH } from '@/lib/articles/extract/cut-to-length';
import { readArticle } from '@/lib/articles/read-article';
import { sha256 } from '@/lib/core/ids';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { checkDraft } from '@/lib/drafts/check-draft';
import { finishUpgrade } from '@/lib/upkeep/finish-upgrade';
import { importFile } from '@/lib/upkeep/intake';
import { OPERATOR, useDesk } from '../support/desk';
import { drawnLines, drawnPdf, message, pdf } from '../support/documents';

const desk = useDesk();
const upload = (bytes) => importFile(desk, Readable.from([Buffer.from(bytes)])).finally(desk.settle);
const articleOf = async (bytes) =>
  readArticle(desk.db, (await desk.db.article.findFirstOrThrow({ where: { archiveUid: sha256(bytes) } })).id);

it('names the pages that gave no text, at the upload and on the article', async () => {
  const bytes = drawnPdf(['(The survey began in May.) Tj', '', '(It ended in June.) Tj', '', '']);
  const notices = [expect.stringContaining('Pages 2 and 4–5 of the PDF gave no text')];
  expect(await upload(bytes)).toMatchObject({ created: 1, notices });
  expect(await articleOf(bytes)).toMatchObject({ notices });
});

it("states a PDF's own limit when it is cut", () => {
  expect(unreadNotices({ isCut: true, pageStarts: [0], textlessPages: [] })).toEqual([
    expect.stringContaining('4,000,000 characters'),
  ]);
});

it('shows a PDF under its title in the archive', async () => {
  const bytes = await pdf('Dunlin 4: A Report', [[['It was trained in Porto on books and on code.']]]);
  await upload(bytes);
  expect((await viewOriginal(desk.db, sha256(bytes))).details.title).toBe('Dunlin 4: A Report');
});

it('reads stored PDFs and mail again at the upgrade, as no edit', async () => {
  const report = drawnPdf(['(Training took 10) Tj /F1 7 Tf 4 Ts (25) Tj 0 Ts /F1 11 Tf ( operations.) Tj', '']);
  const letter = message('Prices rise', '<p>A seat costs €20 a month.</p>');
  const asRead = [];
  for (const bytes of [report, letter]) {
    await upload(bytes);
    asRead.push(await articleOf(bytes));
  }
  const articleId = { in: asRead.map(({ id }) => id) };
  const misread = { title: 'Misread', text: 'It took 1025.', textKey: 'old', isCut: true, textlessPages: [] };
  await desk.db.revision.updateMany({ where: { articleId }, data: misread });
  await desk.db.article.updateMany({ where: { id: articleId }, data: { title: 'Misread' } });

  const migration = readFileSync(
    join(PACKAGE_ROOT, 'prisma/migrations/0028_read_documents_again/migration.sql'),
    'utf8',
  );
  await desk.database.pool.query(migration.slice(migration.indexOf('INSERT')));
  await finishUpgrade(desk);
  await desk.settle();

  expect([await articleOf(report), await articleOf(letter)]).toEqual(asRead);
  expect(asRead[0].shown.text).toBe('Training took 10^25 operations.');
  expect(await desk.db.article.count({ where: { editedAt: { not: null } } })).toBe(0);
  expect(await desk.db.revision.count({ where: { textKey: 'old' } })).toBe(0);
});

it('supports a sentence from page 250 of a long report', async () => {
  const sentence = 'The Godwit cluster draws 41 megawatts.';
  const filler = (page) =>
    Array.from(
      { length: 24 },
      (_, row) =>
        `Station ${(page * page + row) % 997} sent its readings to the survey office before the month was out.`,
    );
  const pages = Array.from({ length: 260 }, (_, page) =>
    filler(page).toSpliced(9, 0, ...(page === 249 ? [sentence] : [])),
  );
  const bytes = drawnPdf(pages.map((lines) => drawnLines(lines)));
  const result = await upload(bytes);
  const { id, shown } = await articleOf(bytes);
  expect(result).toEqual({
    created: 1,
    existing: 0,
    failed: [],
    failedCount: 0,
    articles: [{ id, title: shown.title }],
  });
  expect(shown.text.indexOf(sentence)).toBeGreaterThan(MAX_TEXT_LENGTH);
  const { sentences } = await checkDraft(desk, { text: sentence, articleIds: [id] }, OPERATOR);
  expect(sentences[0].citations).toMatchObject([{ page: 250 }]);
});
