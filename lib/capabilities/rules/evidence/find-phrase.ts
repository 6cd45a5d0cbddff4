import type { Span } from '@/lib/text/patterns';

const INSIDE_A_WORD = /^(?:.?[a-z\d]\n[a-z\d]|.?\d\n[.,]\d|\d[.,]\n\d)/i;
// Hostile text can hold a phrase a million times, each inside a longer word.
const MAX_TRIES = 1000;

/** Keeps every offset but for runs of whitespace. "İ" is the one letter that grows in lower case. */
function fold(text: string): string {
  return text
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[‘’‚‛′“”„‟″«»"]/g, "'")
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/\s{2,}|[^\S ]/g, ' ');
}

function unfoldOffset(text: string, offset: number): number {
  let position = offset;
  for (const { 0: run, index } of text.matchAll(/\s{2,}/g)) {
    if (index >= position) break;
    position += run.length - 1;
  }
  return position;
}

function cutsAWord(text: string, at: number): boolean {
  return INSIDE_A_WORD.test(`${text.slice(Math.max(0, at - 2), at)}\n${text.slice(at, at + 2)}`);
}

function findWhole(text: string, phrase: string): Span | null {
  let start = text.indexOf(phrase);
  for (let tries = 0; start >= 0 && tries < MAX_TRIES; tries++, start = text.indexOf(phrase, start + 1)) {
    const end = start + phrase.length;
    if (!cutsAWord(text, start) && !cutsAWord(text, end)) return { start, end };
  }
  return null;
}

/** Where a text holds a phrase as whole words, up to whitespace, case and typographic quotes or dashes. */
export function findPhrase(text: string, written: string): Span | null {
  const phrase = written.trim();
  if (!phrase) return null;
  const exact = findWhole(text, phrase);
  if (exact) return exact;
  const found = findWhole(fold(text), fold(phrase));
  return found && { start: unfoldOffset(text, found.start), end: unfoldOffset(text, found.end) };
}
