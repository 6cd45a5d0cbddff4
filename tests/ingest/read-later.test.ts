import { Readable } from 'node:stream';
import { strToU8, zipSync } from 'fflate';
import { expect, it, vi } from 'vitest';
import { checkForEdit } from '@/lib/ingest/check-for-edit';
import { readImport } from '@/lib/sources/parse/read-import';
import { importFile } from '@/lib/upkeep/intake';
import { page, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';

const desk = useDesk();
const site = useSite();
const streamOf = (file) => Readable.from([Buffer.from(file)]);

async function read(file) {
  const entries = [];
  for await (const { item, ...rest } of readImport(streamOf(file)))
    entries.push({ ...rest, ...(item && { ...item, content: Buffer.from(item.content).toString() }) });
  return entries;
}

const POCKET = 'title,url,time_added,tags,status\n';
const ROW = '"Ruff, ""the"" wader",https://a.example/1?x=1&y=2,1700000000,ai|birds,unread\n';
const LINK = {
  url: 'https://a.example/1?x=1&y=2',
  title: 'Ruff, "the" wader',
  publishedAt: new Date('2023-11-14T22:13:20Z'),
  isTeaser: true,
};

it.each([
  ["Pocket's table", POCKET + ROW],
  [
    "Pocket's ZIP file",
    zipSync({ 'part_000000.csv': strToU8(POCKET + ROW), 'annotations/part_000000.json': strToU8('[]') }),
  ],
  [
    "Pocket's page",
    '<!DOCTYPE html><title>Pocket Export</title><h1>Unread</h1><ul><li><a href="https://a.example/1?x=1&amp;y=2" time_added="1700000000" tags="">Ruff, &quot;the&quot; wader</a></li></ul>',
  ],
  [
    "Instapaper's table",
    'URL,Title,Selection,Folder,Timestamp,Tags\r\nhttps://a.example/1?x=1&y=2,"Ruff, ""the"" wader","Two\r\nlines",Unread,1700000000,[]\r\n',
  ],
  [
    'a table that a spreadsheet saved',
    '\ufeffsep=;\r\nTitle;URL;Time added\r\n"Ruff, ""the"" wader";https://a.example/1?x=1&y=2;1700000000\r\n;;\r\n\r\n',
  ],
])('reads a link and its date from %s', async (_, file) => {
  expect(await read(file)).toMatchObject([LINK]);
});

it("takes wallabag's own text, and only a link where wallabag failed to read the page", async () => {
  const entry = { is_archived: 0, is_starred: 1, url: 'https://a.example/1', created_at: '2021-03-04T10:00:00+0100' };
  const entries = [
    {
      ...entry,
      title: 'Ruff',
      content: '<p>Kept.</p>',
      published_at: '2020-01-02T00:00:00+0000',
      published_by: ['Ann'],
    },
    {
      ...entry,
      title: 'No title found',
      content: "wallabag can't retrieve contents for this article.",
      published_at: null,
    },
  ];
  expect(await read(JSON.stringify(entries, null, 4))).toMatchObject([
    { content: '<p>Kept.</p>', author: 'Ann', publishedAt: new Date('2020-01-02'), isTeaser: false },
    { title: '', publishedAt: new Date('2021-03-04T09:00:00Z'), isTeaser: true },
  ]);
  const table = `Title;URL;Content;Tags;"MIME Type";Language;"Creation date"
Ruff;https://a.example/1;"<p class=""a"">Kept; whole.</p>";;text/html;en;"04/03/2021 10:00:00"`;
  expect(await read(table)).toMatchObject([
    { content: '<p class="a">Kept; whole.</p>', publishedAt: new Date('2021-03-04'), isTeaser: false },
  ]);
});

it('names each row that it cannot read, and keeps the rest', async () => {
  const bad =
    'A, comma,https://a.example/2,1700000000,,unread\nB,https://a.example/3,1.7E+09,,unread\nC,https://a.exa\n';
  expect(await read(`${POCKET}${bad}${ROW}"Cut`)).toMatchObject([
    { line: 2, reason: expect.stringContaining('not an http') },
    { line: 3, reason: expect.stringContaining('not a date') },
    { line: 4, reason: expect.stringContaining('fewer columns') },
    { line: 5, ...LINK },
    { line: 6, reason: expect.stringContaining('quotation mark') },
  ]);
});

it.each([
  ['url,title,body\nhttps://a.example/1,One,Text', /a table/],
  ['<html><head><title>Instapaper: Export</title>', /no dates/],
  [zipSync({ 'other.csv': strToU8(POCKET) }), /zipped file/],
  [zipSync({ 'part_000000.csv': strToU8(POCKET + ROW) }).subarray(0, 60), /cut short/],
])('says what is wrong with a file that is no usable export (%#)', async (file, reason) => {
  await expect(read(file)).rejects.toThrow(reason);
});

it('fetches saved pages politely and for members, keeps their dates, and replaces no text when run again', async () => {
  site.put('/robots.txt', 'User-agent: *\nDisallow: /closed');
  const open = site.put('/open', page(prose('the Stint model'), 'The Stint model'));
  const paths = ['/closed', '/later', '/pasted'];
  const [closed, later, pasted] = paths.map((path) => site.url + path);
  const rows = [open, closed, later, pasted].map(
    (url) => `${url === open ? url : 'Whimbrel'},${url},1700000000,,unread`,
  );
  const importing = () => importFile(desk, streamOf(POCKET + rows.join('\n')));
  const at = (url) =>
    desk.db.article.findFirstOrThrow({
      where: { url },
      include: { source: true, revisions: { orderBy: { number: 'asc' } } },
    });
  await desk.import([{ url: pasted, title: 'Pasted', text: 'What a subscriber pasted.' }]);

  expect(await importing()).toMatchObject({ created: 3, existing: 1, failedCount: 0 });
  await vi.waitUntil(() => desk.db.article.count({ where: { pageCheckedAt: { not: null } } }).then((n) => n === 3), {
    timeout: 60_000,
  });
  expect(await importing()).toMatchObject({ created: 0, existing: 4 });
  await desk.settle();

  const fetched = await at(open);
  expect(fetched).toMatchObject({
    title: 'The Stint model',
    publishedAt: LINK.publishedAt,
    editedAt: null,
    source: { visibility: 'members' },
  });
  expect(fetched.revisions.at(-1).text).toContain('The lab priced the Stint model');
  expect(await at(closed)).toMatchObject({ title: 'Whimbrel', pageError: expect.stringContaining('robots.txt') });
  expect((await at(pasted)).revisions).toMatchObject([{ text: 'What a subscriber pasted.' }]);
  const askedFor = site.requests.map(({ path }) => path);
  expect(askedFor.filter((path) => ['/open', ...paths].includes(path)).sort()).toEqual(['/later', '/open']);

  site.put('/later', page(prose('Whimbrel')));
  expect(await checkForEdit(desk, (await at(later)).id)).toBe(true);
});
