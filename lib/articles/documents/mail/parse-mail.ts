import { stripVTControlCharacters } from 'node:util';
import PostalMime, { type Email, type PostalMimeOptions } from 'postal-mime';
import { decode } from '@/lib/text/decode';

const CR = 0x0d;
const LF = 0x0a;
const LOST = '\ufffd';
const C1_CONTROLS = /[\x80-\x9f]+/g;
/** How a character of UTF-8 looks when it is read one byte at a time. */
const UTF8_AS_WESTERN = /[ÂÃ][\x80-\xbf]|â[\x80€\x82‚]/;
const UTF8_LABEL = /(charset\s*=\s*"?)utf-?8\b/gi;
const WESTERN_LABEL = /(charset\s*=\s*"?)(?:us-ascii|iso-8859-1|windows-1252)\b/gi;

/** A message as the library reads it, with nothing in its text mended. */
export function parseAsLabelled(bytes: Uint8Array, options?: PostalMimeOptions): Promise<Email> {
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb;
  const source = hasMark ? bytes.subarray(3) : bytes;
  // Old Mac programs end a line with CR alone.
  return PostalMime.parse(source.includes(LF) ? source : source.map((byte) => (byte === CR ? LF : byte)), options);
}

/**
 * The library decodes with Node's TextDecoder, and takes no other. Node 20's leaves the bytes 80 to 9F of
 * windows-1252, which hold the euro sign, dashes and quotes, as control characters. So those are decoded here.
 */
export function withWesternSigns(text = ''): string {
  return text.replace(C1_CONTROLS, (run) => decode(Buffer.from(run, 'latin1'), 'charset=windows-1252'));
}

const bodyOf = ({ html, text }: Email): string => (html?.trim() ? html : (text ?? ''));

function parseRelabelled(bytes: Uint8Array, label: RegExp, charset: string): Promise<Email> {
  const source = Buffer.from(bytes).toString('latin1');
  return parseAsLabelled(Buffer.from(source.replace(label, `$1${charset}`), 'latin1'));
}

/** A message's body. Senders and editors mix up UTF-8 and windows-1252, so a label that the bytes disprove is overruled. */
export async function decodedBody(bytes: Uint8Array, mail: Email): Promise<{ body: string; isHtml: boolean }> {
  let body = bodyOf(mail);
  const hasSoundUtf8 = /[^\p{ASCII}\ufffd]/u.test(body);
  if (body.includes(LOST) && !hasSoundUtf8) {
    const western = bodyOf(await parseRelabelled(bytes, UTF8_LABEL, 'windows-1252'));
    // The sender may have written the replacement character itself, in sound UTF-8.
    if (!western.includes('ï¿½')) body = western;
  } else if (UTF8_AS_WESTERN.test(body)) {
    const utf8 = bodyOf(await parseRelabelled(bytes, WESTERN_LABEL, 'utf-8'));
    if (!utf8.includes(LOST)) body = utf8;
  }
  return { body: stripVTControlCharacters(withWesternSigns(body)), isHtml: Boolean(mail.html?.trim()) };
}
