import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_IMPORT_BYTES, readImport } from '@/lib/sources/parse/read-import';

const article = { url: 'https://A.example/1?utm_source=x', title: 'One', text: 'First.' };
const line = JSON.stringify(article);

async function read(file: string | Buffer, chunkSize = 65_536) {
  const bytes = Buffer.from(file);
  async function* chunks() {
    for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
  }
  const results = [];
  for await (const result of readImport(chunks())) {
    results.push(
      'item' in result ? { ...result, ...result.item, content: Buffer.from(result.item.content).toString() } : result,
    );
  }
  return results;
}

it('names a bad line by its place in the file, and keeps the rest', async () => {
  expect(await read(`\ufeff${line}\r\n\r\n{"url":\r\n${line}`)).toMatchObject([
    { line: 1, url: article.url },
    { line: 3, reason: expect.stringContaining('JSON') },
    { line: 4, title: 'One' },
  ]);
});

it('names a bad member of an array by its position', async () => {
  expect(await read(`[\n${line}, 7, {"url": oops},\n${line}]`)).toMatchObject([
    { line: 1 },
    { line: 2, reason: expect.any(String) },
    { line: 3, reason: expect.any(String) },
    { line: 4, title: 'One' },
  ]);
});

it('reads one pretty-printed object, and UTF-16', async () => {
  expect(await read(JSON.stringify(article, null, 2))).toMatchObject([{ line: 1, content: 'First.' }]);
  expect(await read(Buffer.from(`\ufeff${line}`, 'utf16le'))).toMatchObject([{ content: 'First.' }]);
});

it('keeps text exactly, wherever the chunks are cut', async () => {
  const texts = fc.array(
    fc.constantFrom('"', '\\', '}', ']', ',', '\r\n', '\0', '\ufeff', '\u2028', '模', '😀', '<meta charset="latin1">'),
    { minLength: 50, maxLength: 300 },
  );
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 1, max: 99 }), async (parts, size) => {
      const text = ` ${parts.join('')}x`;
      const articles = Array(4).fill({ ...article, text });
      for (const file of [JSON.stringify(articles), articles.map((one) => JSON.stringify(one)).join('\r\n')]) {
        expect(await read(file, size)).toMatchObject(articles.map((_, index) => ({ line: index + 1, content: text })));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

it('takes keys in other spellings, and null for absent', async () => {
  const record = {
    URL: article.url,
    Title: 'One',
    text: null,
    HTML: '<p>Hi</p>',
    published_at: '5 March 2025',
    author: null,
    Publisher: 'Lab',
  };
  expect(await read(JSON.stringify(record))).toMatchObject([
    { publisher: 'Lab', author: null, publishedAt: new Date('2025-03-05'), contentType: 'text/html; charset=utf-8' },
  ]);
});

it.each([
  [{ publishedAt: '01/02/2024' }, /"01\/02\/2024".*day or its month.*YYYY-MM-DD/],
  [{ url: 'javascript:alert(1)' }, /not an http or https address/],
  [{ title: ' ' }, /"title" is missing/],
  [{ text: { a: 1 } }, /"text" must be a string/],
  [{ text: null }, /"text" or "html"/],
])('refuses %j with a reason', async (change, reason) => {
  expect(await read(JSON.stringify({ ...article, ...change }))).toEqual([
    { line: 1, reason: expect.stringMatching(reason) },
  ]);
});

it('tells an empty file from an empty list', async () => {
  await expect(read('')).rejects.toThrow(/is empty/);
  expect(await read('[]')).toEqual([]);
});

it('refuses a file over the limit', async () => {
  await expect(read(Buffer.alloc(MAX_IMPORT_BYTES + 1), Infinity)).rejects.toMatchObject({ code: 'too_large' });
});

it('keeps a replacement character that a sound file holds, though its bytes arrive one by one', async () => {
  const text = 'The page showed \ufffd for é.';
  expect(await read(JSON.stringify({ ...article, text }), 1)).toMatchObject([{ content: text }]);
});
