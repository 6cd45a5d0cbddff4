import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as breathe } from 'node:timers/promises';
import { DecodeStream } from 'encoding-sniffer';
import { BroadsheetError } from '@/lib/core/errors';
import { NOT_UTF8 } from '@/lib/text/decode';
import { pocketParts, readLaterReader, type SavedEntry } from './read-later';
import { type ImportedRecord, readRecord, readSaved } from './read-record';
import { lineSplitter, type RawRecord, type Splitter, valueSplitter } from './split-records';

export type ImportLine = { line: number } & ImportedRecord;

export const MAX_IMPORT_BYTES = 100 * 1024 * 1024;
/** Work is done this many bytes at a time, with a pause for other requests in between. */
const SLICE_BYTES = 64 * 1024;

async function* slices(body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_IMPORT_BYTES)
      throw new BroadsheetError('too_large', 'An import can be at most 100 MB. Split the file.');
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) yield chunk.subarray(start, start + SLICE_BYTES);
  }
}

/** An array opens with a bracket, and a pretty-printed object with a brace alone on its line. */
function splitterFor(opening: string): Splitter {
  return /^\s*(\[|\{[ \t]*[\r\n]+\s*")/.test(opening) ? valueSplitter() : lineSplitter();
}

const ZIPPED = 'a zipped file, a spreadsheet or a backup';
const OTHER_FORMATS: [RegExp, string][] = [
  [/^\s*<[^]*<title>\s*Instapaper/i, "Instapaper's HTML export, which has no dates as its CSV export does"],
  [/^(PK\x03\x04|\x1f\ufffd\x08)/, ZIPPED],
  [/^\s*<[^]*<opml[\s>]/i, 'OPML, which is imported as a list of sources'],
  [/^\s*<[?!a-z]/i, 'XML or HTML'],
  [/^("?[\w ]+"?[,;\t])*"?(url|link|title)"?([,;\t]"?[\w ]+"?)+\r?$/im, 'a table, such as CSV'],
];

const WANTED = 'Give JSON Lines or a JSON array of articles, or an export of Pocket, Instapaper or wallabag.';

const wrongFile = (what: string): BroadsheetError =>
  new BroadsheetError('invalid_input', `This file is ${what}. ${WANTED}`);

/** Says at once what a file is, if it opens with the marks of another format and with no record. */
function refuseOtherFormat(opening: string): void {
  const head = opening.slice(0, 4096);
  const format = /^\s*(\[|\{\s*")/m.test(head) ? undefined : OTHER_FORMATS.find(([mark]) => mark.test(head))?.[1];
  if (format) throw wrongFile(format);
}

/** The first piece of a stream, and the whole of it again. */
async function peek<T>(pieces: AsyncIterable<T>): Promise<{ first?: T; whole: AsyncIterable<T> }> {
  const rest = pieces[Symbol.asyncIterator]();
  const next = await rest.next();
  async function* whole(): AsyncIterable<T> {
    if (next.done) return;
    yield next.value;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { first: next.done ? undefined : next.value, whole: whole() };
}

async function* withPauses(texts: AsyncIterable<string>): AsyncIterable<string> {
  for await (const text of texts) {
    yield text;
    await breathe();
  }
}

async function* recordsOf(body: AsyncIterable<Uint8Array>): AsyncIterable<RawRecord | SavedEntry> {
  // Only a BOM may choose the encoding: a <meta charset> inside an article's html says nothing of the file.
  const decoder = new DecodeStream({ transportLayerEncodingLabel: 'utf-8' });
  // A failure destroys the decoder, and so reaches whoever reads it.
  pipeline(body, decoder, () => {});
  try {
    // The decoder's first piece is at least a kilobyte, or the whole file.
    const { first: opening, whole: texts } = await peek(withPauses(decoder.setEncoding('utf8')));
    if (opening === undefined) throw wrongFile('empty');
    const readExport = readLaterReader(opening);
    if (readExport) return yield* readExport(texts);
    refuseOtherFormat(opening);
    const splitter = splitterFor(opening);
    for await (const text of texts) yield* splitter.write(text);
    yield* splitter.end();
  } finally {
    decoder.destroy();
  }
}

async function* readText(body: AsyncIterable<Uint8Array>): AsyncIterable<ImportLine> {
  // A text may hold U+FFFD of its own. It marks damage only in a file that has bytes which are not UTF-8.
  // `isUtf8` can't tell that from a stream, whose pieces may end inside a character.
  const strict = new TextDecoder('utf-8', { fatal: true });
  let isDamaged = false;
  async function* watched(): AsyncIterable<Uint8Array> {
    for await (const chunk of body) {
      try {
        if (!isDamaged) strict.decode(chunk, { stream: true });
      } catch {
        isDamaged = true;
      }
      yield chunk;
    }
  }
  for await (const record of recordsOf(watched())) {
    const { line } = record;
    if ('reason' in record) yield record;
    else if (isDamaged && JSON.stringify(record).includes('\ufffd')) yield { line, reason: NOT_UTF8 };
    else yield { line, ...('json' in record ? readRecord(record.json) : readSaved(record.saved)) };
  }
}

async function* readZip(body: AsyncIterable<Uint8Array>): AsyncIterable<ImportLine> {
  const parts = pocketParts(await buffer(body), MAX_IMPORT_BYTES);
  if (parts.length === 0) throw wrongFile(ZIPPED);
  for (const [name, bytes] of parts) {
    for await (const entry of readText(slices([bytes])))
      yield 'reason' in entry ? { ...entry, reason: `In ${name}: ${entry.reason}` } : entry;
  }
}

/**
 * Reads JSON Lines, a JSON array, pretty-printed objects or a read-later tool's export, as it arrives. A bad record never
 * costs the others.
 */
export async function* readImport(body: AsyncIterable<Uint8Array>): AsyncIterable<ImportLine> {
  const { first = new Uint8Array(), whole } = await peek(slices(body));
  const isZip = Buffer.from(first).toString('latin1', 0, 4) === 'PK\x03\x04';
  yield* isZip ? readZip(whole) : readText(whole);
}
