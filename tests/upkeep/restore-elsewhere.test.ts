import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { RawArchive } from '@/lib/archive/raw-archive';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { backUp } from '@/lib/upkeep/backup/back-up';
import { PIECE, readBatches } from '@/lib/upkeep/backup/format';
import { restore } from '@/lib/upkeep/backup/restore';
import { ERASERS } from '@/lib/upkeep/erase';
import { openDesk, signedIn, useDesk } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';

const LETTER = { url: 'https://post.example/letter', title: 'A letter', text: 'It names zarnwick.', publisher: 'Post' };
const desk = useDesk();

async function backedUp() {
  const folder = mkdtempSync(join(tmpdir(), 'broadsheet-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await backUp(desk, join(folder, 'desk.jsonl.gz'));
  return join(folder, 'desk.jsonl.gz');
}

async function emptyDesk() {
  const target = await openDesk({}, { workers: false });
  onTestFinished(target.close);
  return target;
}

it('repeats a later erasure when a backup that is kept elsewhere is restored into a new folder', async () => {
  const admin = await signedIn(desk, 'admin');
  await desk.import([LETTER]);
  const path = await backedUp();
  await ERASERS.article(desk, (await desk.db.article.findFirstOrThrow()).id, { userId: admin.id, reason: 'Asked.' });

  const target = await emptyDesk();
  expect(await restore(target, path)).toEqual({
    articlesErased: 1,
    erasureRecords: [join(desk.env.BROADSHEET_DATA_DIR, 'backups/erasures')],
  });
  expect(await columnsHolding(target, 'zarnwick')).toEqual([]);
});

it('carries large originals over exactly, a piece at a time', async () => {
  await desk.import([{ ...LETTER, url: 'https://post.example/other', text: 'Another.' }]);
  const { id: source } = await desk.db.source.findFirstOrThrow();
  const contents = [randomBytes(3 * 2 ** 20 + 1), Buffer.alloc(2 * 2 ** 20, 'paper'), randomBytes(2 ** 19)];
  const title = String.raw`,"content":"\\x00"}]`;
  for (const content of contents)
    await desk.transaction((tx) =>
      new RawArchive(tx).append({ source, sourceRef: LETTER.url, title, content, injectionFlags: [] }),
    );
  const path = await backedUp();

  const pieces = [];
  for await (const { section, rows } of readBatches(path)) if (section === PIECE) pieces.push(rows[0].length);
  expect(pieces.length).toBeGreaterThan(contents.length);
  expect(Math.max(...pieces)).toBeLessThan(2 ** 20);

  const target = await emptyDesk();
  await restore(target, path);
  expect(await verifyArchive(target.db)).toMatchObject({ originals: 4, faults: [] });
  expect(await target.db.original.count({ where: { title } })).toBe(3);
  expect((await target.database.pool.query('SELECT FROM pg_largeobject_metadata')).rowCount).toBe(0);
});
