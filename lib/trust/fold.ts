import unhomoglyph from 'unhomoglyph';
import type { Span } from '@/lib/text/patterns';

/** Text with its disguises removed, and the way back to what was written. */
export interface Folded {
  text: string;
  /** Where a non-empty stretch of the folded text stands in the original. */
  locate(start: number, end: number): Span;
}

export const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}\0-\x08\x0e-\x1f\x7f]/u;
// Anything but printable ASCII and white space.
const UNUSUAL = /[^\t-\r -~]/gu;
// Accents and overlays. The marks of Indic scripts and kana spell words, so they stay.
const ACCENTS = /[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]/g;
const ASCII = /^[ -~]+$/;
// Unicode's table of confusables ends at small capitals, which read as Latin letters all the same.
const SMALL_CAPITALS = 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡˣʏᴢ';
// One Arabic ligature unfolds to 18 letters; no Latin one needs more than this.
const MAX_UNFOLDED = 4;
// Room for every character of a long Chinese text.
const MAX_REMEMBERED = 20_000;

const remembered = new Map<string, string>();

function latinLookAlike(character: string): string | undefined {
  // The table takes Cyrillic "м" for a turned "w".
  if (character === 'м') return 'm';
  const prototype = unhomoglyph(character).replace(ACCENTS, '');
  const small = Math.max(SMALL_CAPITALS.indexOf(character), SMALL_CAPITALS.indexOf(prototype || character));
  if (small >= 0) return String.fromCharCode('a'.charCodeAt(0) + small);
  if (!ASCII.test(prototype)) return undefined;
  // The table files every "m" under "rn", and every upright stroke under "l".
  if (prototype === 'rn') return 'm';
  if (prototype !== 'l') return prototype;
  if (!/\p{L}/u.test(character)) return '|';
  return unhomoglyph(character.toLowerCase()) === 'i' ? 'i' : 'l';
}

function unmask(character: string): string {
  if (INVISIBLE.test(character)) return '';
  const plain = character.normalize('NFKD').replace(ACCENTS, '');
  if (plain.length > MAX_UNFOLDED) return character;
  const letters = [...plain].map((part) => (ASCII.test(part) ? part : (latinLookAlike(part) ?? part)));
  return letters.join('').toLowerCase();
}

function foldCharacter(character: string): string {
  let folded = remembered.get(character);
  if (folded === undefined) {
    folded = unmask(character);
    if (remembered.size < MAX_REMEMBERED) remembered.set(character, folded);
  }
  return folded;
}

/** What text looks like, in lower case: no invisible characters, accents, full-width forms or look-alike letters. */
export function fold(text: string): string {
  return text.replace(UNUSUAL, foldCharacter).toLowerCase();
}

/** `fold`, keeping the way back. */
export function foldInPlace(original: string): Folded {
  const { text, locate } = mapCharacters(original, foldCharacter);
  return { text: text.toLowerCase(), locate };
}

/** Rewrites each character that is not plain ASCII, keeping the way back. */
export function mapCharacters(original: string, rewrite: (character: string) => string): Folded {
  const text = original.replace(UNUSUAL, rewrite);
  if (text === original) return { text, locate: (start, end) => ({ start, end }) };

  let origins: Uint32Array | undefined;
  return {
    text,
    locate(start, end) {
      origins ??= traceOrigins(original, text.length, rewrite);
      const last = origins[end - 1] ?? 0;
      return { start: origins[start] ?? 0, end: last + ((original.codePointAt(last) ?? 0) > 0xffff ? 2 : 1) };
    },
  };
}

function traceOrigins(original: string, length: number, rewrite: (character: string) => string): Uint32Array {
  const origins = new Uint32Array(length);
  let from = 0;
  let to = 0;
  for (const character of original) {
    const plain = (character >= ' ' && character <= '~') || (character >= '\t' && character <= '\r');
    for (let left = plain ? 1 : rewrite(character).length; left > 0; left--) origins[to++] = from;
    from += character.length;
  }
  return origins;
}

/** Puts `replacement` in place of each span. Spans come in order. */
export function replaceSpans(text: string, spans: Iterable<Span>, replacement: string): string {
  let result = '';
  let done = 0;
  for (const { start, end } of spans) {
    result += text.slice(done, Math.max(done, start)) + replacement;
    done = end;
  }
  return result + text.slice(done);
}
