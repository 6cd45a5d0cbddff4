// TeX and others draw an accent as a character of its own, and step back to put the letter under it.
import { STOP_WORDS } from '@/lib/text/stop-words';
import { offsetOf, type Piece } from './pdf-pieces';

const COMBINING: Partial<Record<string, string>> = {
  '`': '\u0300',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¯': '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '¨': '\u0308',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
  '¸': '\u0327',
  '˛': '\u0328',
};

/** A step back of more than this share of the size is no kerning. */
const LEAST_OVERLAP = 0.15;

/** Null unless there is such a letter. An accent stands on an i without its dot. */
function accented(letter = '', accent = ''): string | null {
  const mark = COMBINING[accent];
  const composed = mark && `${letter.replace('ı', 'i')}${mark}`.normalize('NFC');
  return letter && composed?.length === 1 ? composed : null;
}

function overlaps(piece: Piece, next: Piece): boolean {
  const { gap, rise } = offsetOf(next, piece);
  return gap < -LEAST_OVERLAP * piece.size && gap > -piece.size && Math.abs(rise) < piece.size / 2;
}

/** The step to the middle of a wide letter is reported as a space. Few words begin with a small accented letter. */
function withoutFalseSpace(before: string, letter: string): string {
  const word = /(\p{L}+) $/u.exec(before.slice(-40))?.[1];
  return word && /\p{Ll}/u.test(letter) && !STOP_WORDS.has(word) ? before.trimEnd() : before;
}

/** So is the step from there to the next letter. Many words end in a grave or an acute, and few in another accent. */
function restAfterAccent(text: string): string {
  const word = /^[^`´] (\p{Ll}+)/u.exec(text)?.[1];
  return text.slice(word && !STOP_WORDS.has(word) ? 2 : 1);
}

/** The text of the two, if one holds the accent of the other's letter. `unspaced` has the letters that come with no false space. */
function textWithAccent(piece: Piece, next: Piece, unspaced: Set<string>): string | null {
  if (!overlaps(piece, next)) return null;
  const before = piece.text.slice(0, -1);
  const drawnAfter = accented(piece.text.at(-1), next.text[0]);
  if (drawnAfter) return before + drawnAfter + restAfterAccent(next.text);
  const letter = accented(next.text[0], piece.text.at(-1));
  if (!letter) return null;
  if (/\p{L}$/u.test(before.slice(-1))) unspaced.add(letter);
  return (unspaced.has(letter) ? before : withoutFalseSpace(before, letter)) + letter + next.text.slice(1);
}

/** An accent with no width leaves no step back. The grave and the acute also serve as apostrophes, so they stay. */
function withInnerAccents(text: string): string {
  return text.replace(
    /([ˆ˜˘˙¨˚˝ˇ¸˛])(\p{L})/gu,
    (both, accent: string, letter: string) => accented(letter, accent) ?? both,
  );
}

export function withAccentsJoined(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  const unspaced = new Set<string>();
  for (const next of pieces) {
    const piece = joined.at(-1);
    const text = piece && textWithAccent(piece, next, unspaced);
    if (!piece || !text) {
      joined.push(next);
      continue;
    }
    const width = piece.width + offsetOf(next, piece).gap + next.width;
    // The accent of a capital stands above the line, so the letter gives the place.
    const placed = COMBINING[piece.text] ? next : { ...piece, width };
    joined[joined.length - 1] = { ...placed, text, follows: piece.follows };
  }
  return joined.map((piece) => ({ ...piece, text: withInnerAccents(piece.text) }));
}
