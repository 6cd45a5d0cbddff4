import type { ParserContext } from '@/lib/articles/parser';
import { BroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import { type Item, MAIL, MAX_DOCUMENT_BYTES, PDF } from '@/lib/sources/parse/item';
import { opensAsPdf } from '@/lib/sources/parse/opens-as-pdf';
import type { Outcome } from './arrival';
import { importItems } from './import-items';

/** Enough for the headers that a message's way adds before its sender. */
const OPENING_BYTES = 64 * 1024;

type DocumentType = typeof PDF | typeof MAIL;

function typeOf(opening: Buffer): DocumentType | null {
  if (opensAsPdf(opening)) return PDF;
  const text = opening.toString('latin1').replace(/^\xef\xbb\xbf/, '');
  const [headers = ''] = text.trimStart().split(/\r?\n\r?\n/, 1);
  return /^(?:From |[\w-]+:)/.test(headers) && /^from:/im.test(headers) ? MAIL : null;
}

/** Whether a file is one PDF or one message, by its first bytes. `body` is the whole of it again. */
export async function sniffDocument(
  file: AsyncIterable<Uint8Array>,
): Promise<{ type: DocumentType | null; body: AsyncIterable<Uint8Array> }> {
  const rest = file[Symbol.asyncIterator]();
  let opening = Buffer.alloc(0);
  // A stream of records is known by its first bracket, and need not be waited for.
  while (opening.length < OPENING_BYTES && !/^\s*[[{]/.test(opening.toString('latin1', 0, 64))) {
    const next = await rest.next();
    if (next.done) break;
    opening = Buffer.concat([opening, next.value]);
  }
  async function* body(): AsyncIterable<Uint8Array> {
    yield opening;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { type: typeOf(opening.subarray(0, OPENING_BYTES)), body: body() };
}

async function wholeOf(body: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES)
      throw new BroadsheetError('too_large', `A PDF or a message can be at most ${MAX_DOCUMENT_BYTES / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const itemOfPdf = (content: Uint8Array): Item => ({
  url: `urn:sha256:${sha256(content)}`,
  guid: null,
  title: '',
  author: null,
  publishedAt: null,
  content,
  contentType: PDF,
  isTeaser: false,
});

/** It is for members. All imported mail has one source, so that it counts once in coverage whatever senders it names. */
export async function importDocument(
  context: ParserContext,
  type: DocumentType,
  body: AsyncIterable<Uint8Array>,
): Promise<Outcome[]> {
  const content = await wholeOf(body);
  if (type === PDF) return importItems(context, [{ item: itemOfPdf(content), publisher: 'Uploaded documents' }]);
  const items = await context.parser.run('itemsOfMail', content);
  return importItems(
    context,
    items.map((item) => ({ item, publisher: 'Imported mail' })),
  );
}
