// Where a piece stands changes what a figure says. Taken as bare text, 10 with a raised 25 would be 1025.
import { isFootnoteMarkAfter, STARTS_WITH_NUMBER } from '../extract/spell-out';
import { offsetOf, type Piece, touches } from './pdf-pieces';

/** As shares of the line's size. TeX lowers an index by 0.15, and raises an exponent by 0.36. */
const LEAST_RISE = 0.2;
const LEAST_DROP = 0.08;
/** Type of the line's own size must be shifted further, since the words of a scan are never quite level. */
const LEAST_SHIFT_AT_FULL_SIZE = 0.25;
const SMALLER = 0.9;

const ORDINAL_ENDING = /^(?:st|nd|rd|th)$/;
/** Folding would make plain digits of ², ₂ and ½, and a space of an acute that serves as an apostrophe. */
const FOLDABLE = /[^\p{No}\u2070-\u209f´]+/gu;
/** Scripts that put no space between words, with their punctuation. */
export const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]`;
const LETTER_SPACING = /(?<=\p{sc=Han}) (?=\p{sc=Han})/gu;

type Level = 'line' | 'raised' | 'lowered';

interface Run {
  text: string;
  level: Level;
  isSpaced: boolean;
}

function levelOf(piece: Piece, base: Piece): Level {
  const rise = offsetOf(piece, base).rise / base.size;
  if (piece.size * SMALLER > base.size) return 'line';
  if (piece.size > base.size * SMALLER && Math.abs(rise) < LEAST_SHIFT_AT_FULL_SIZE) return 'line';
  if (rise > LEAST_RISE) return 'raised';
  return rise < -LEAST_DROP ? 'lowered' : 'line';
}

function runsOf(row: Piece[]): Run[] {
  const runs: Run[] = [];
  let base: Piece | undefined;
  for (const [place, piece] of row.entries()) {
    const before = row[place - 1];
    const text = piece.text.replace(FOLDABLE, (some) => some.normalize('NFKC')).replace(LETTER_SPACING, '');
    const isTouching = before !== undefined && touches(before, piece);
    const level = base && isTouching ? levelOf(piece, base) : 'line';
    const run = runs.at(-1);
    // The number of a footnote stands raised before its first word.
    const followsMark =
      base && base === before && base.size < piece.size * SMALLER && levelOf(base, piece) === 'raised';
    const isSpaced = !isTouching || piece.follows === 'space' || Boolean(followsMark);
    if (run?.level === level) run.text += isSpaced ? ` ${text}` : text;
    else runs.push({ text, level, isSpaced });
    if (level === 'line') base = piece;
  }
  return runs;
}

function spell({ text, level, isSpaced }: Run, before: string): string {
  const followsDigit = /\d$/.test(before);
  if (level === 'line') return isSpaced || (followsDigit && /^\d/.test(text)) ? ` ${text}` : text;
  if (level === 'lowered') return followsDigit && /^[\p{L}\d]/u.test(text) ? `_${text}` : text;
  if (STARTS_WITH_NUMBER.test(text)) return isFootnoteMarkAfter(before, text) ? '' : `^${text}`;
  // A raised b after $20 is no billion.
  return followsDigit && /^\p{L}/u.test(text) && !ORDINAL_ENDING.test(text) ? `^${text}` : text;
}

/** As for a web page, a footnote mark after a word is dropped, and whatever is raised after a number gets a sign. */
export function rowText(row: Piece[]): string {
  let text = '';
  let followsDroppedMark = false;
  for (const run of runsOf(row)) {
    const spelled = spell(run, text.slice(-4));
    text += followsDroppedMark && /^[\p{L}\d]/u.test(spelled) ? ` ${spelled}` : spelled;
    followsDroppedMark = spelled === '';
  }
  // A sign that the font does not name comes as a control character, and may stand between two numbers.
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
