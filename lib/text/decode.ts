import { decodeBuffer } from 'encoding-sniffer';

/** Bytes as text, going by the BOM, then the header's charset, then the document's own declaration. */
export function decode(body: Uint8Array, contentType = ''): string {
  return decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.byteLength), {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1],
    defaultEncoding: 'utf-8',
  });
}

export const NOT_UTF8 =
  "This has bytes that are not of the file's encoding. Save the file as UTF-8, and import it again.";
