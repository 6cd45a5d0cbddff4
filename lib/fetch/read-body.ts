import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { brotliDecompress, constants, inflateRaw, unzip } from 'node:zlib';
import { BroadsheetError } from '@/lib/core/errors';

interface Limit {
  host: string;
  maxBytes: number;
}

const MAX_ENCODINGS = 2;

function tooLarge({ host, maxBytes }: Limit): BroadsheetError {
  const size = maxBytes >= 1e6 ? `${Math.round(maxBytes / 1e6)} MB` : `${maxBytes} bytes`;
  return new BroadsheetError('too_large', `${host} sent more than the limit of ${size}. Use a shorter feed or page.`);
}

function decompress(body: Buffer, encoding: string, maxOutputLength: number): Promise<Buffer> | Buffer {
  if (encoding === 'br') return promisify(brotliDecompress)(body, { maxOutputLength });
  // Browsers accept a stream that lacks its trailer, so some servers never send one.
  const options = { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH };
  if (encoding === 'gzip' || encoding === 'x-gzip') return promisify(unzip)(body, options);
  // "deflate" is sent both with and without the zlib header, whose low four bits are 8.
  if (encoding === 'deflate') return promisify(((body[0] ?? 0) & 0x0f) === 8 ? unzip : inflateRaw)(body, options);
  // Servers put all sorts here, such as a charset.
  return body;
}

/** Reads a reply whole. The limit holds both as it arrives and as it is decompressed. */
export async function readBody(stream: Readable, contentEncoding: string, limit: Limit): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit.maxBytes) throw tooLarge(limit);
    chunks.push(chunk);
  }

  let body: Buffer = Buffer.concat(chunks);
  const encodings = size === 0 ? [] : contentEncoding.toLowerCase().split(',').reverse().slice(0, MAX_ENCODINGS);
  try {
    for (const encoding of encodings) body = await decompress(body, encoding.trim(), limit.maxBytes);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(limit);
    throw new BroadsheetError('fetch_failed', `${limit.host} sent a compressed reply that is damaged.`, { cause });
  }
  // A copy, since a small Buffer shares its memory with others, and all of it would be cloned to a worker.
  return new Uint8Array(body);
}
