// The record format of WARC 1.1 (ISO 28500:2017). npm's `warcio` is not used: it buffers each block before it writes
// it, a long one in a shared temporary folder, even when its hash and length are known, as ours are.
import { randomUUID } from 'node:crypto';
import { pipeline, Readable } from 'node:stream';
import { MIMEType } from 'node:util';
import { createGzip } from 'node:zlib';
import { oneLine, shorten } from '@/lib/text/strings';

export interface WarcRecord {
  type: 'warcinfo' | 'resource';
  id: string;
  date: Date;
  contentType: string | null;
  /** Further fields of the header. */
  fields: Fields;
  block: { sha256: string; length: number; parts: Iterable<Uint8Array> | AsyncIterable<Uint8Array> };
}

/** Their values may be outside text. An empty one is left out. */
type Fields = Record<string, string | null | undefined>;

const CRLF = '\r\n';
const UNKNOWN_TYPE = 'application/octet-stream';
/** Readers limit a header's size. This leaves room for the longest address that is stored. */
const MAX_VALUE_LENGTH = 8192;

export const newRecordId = (): string => `<urn:uuid:${randomUUID()}>`;

/** Each value stays on its own line, so none can add a field or end the header. */
export function fieldLines(fields: Fields): string {
  return Object.entries(fields)
    .map(([name, value]) => [name, shorten(oneLine((value ?? '').replace(/\p{Cc}/gu, ' ')), MAX_VALUE_LENGTH)])
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}: ${value}${CRLF}`)
    .join('');
}

/** Percent-encodes what a URI may not hold. Null if it is no absolute address. */
export function asUri(address: string): string | null {
  return URL.parse(address)?.href.replace(/[ "<>\\^`{|}]/g, encodeURIComponent) ?? null;
}

function asMediaType(contentType: string | null): string {
  try {
    return String(new MIMEType(contentType ?? UNKNOWN_TYPE));
  } catch {
    return UNKNOWN_TYPE;
  }
}

async function* bytesOf({ type, id, date, contentType, fields, block }: WarcRecord): AsyncGenerator<Uint8Array> {
  const digest = `sha256:${block.sha256}`;
  const header = fieldLines({
    'WARC-Type': type,
    'WARC-Record-ID': id,
    'WARC-Date': date.toISOString(),
    ...fields,
    'WARC-Block-Digest': digest,
    // A resource's payload is its whole block, and a warcinfo record has none.
    'WARC-Payload-Digest': type === 'resource' ? digest : null,
    'Content-Type': asMediaType(contentType),
    'Content-Length': String(block.length),
  });
  yield Buffer.from(`WARC/1.1${CRLF}${header}${CRLF}`);
  yield* block.parts;
  yield Buffer.from(CRLF + CRLF);
}

/** Each record is a gzip member of its own, so that a reader can start at any of them. */
export async function* gzipRecords(records: AsyncIterable<WarcRecord>): AsyncGenerator<Uint8Array> {
  for await (const record of records) {
    // A failure reaches this loop through the stream that is returned.
    yield* pipeline(Readable.from(bytesOf(record), { objectMode: false }), createGzip(), () => {});
  }
}
