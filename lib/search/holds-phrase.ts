import { escapeRegExp, takeWhile } from 'es-toolkit';
import { foldText } from '@/lib/text/terms';
import { patternWith } from '@/lib/text/patterns';

/** Words, numbers and, in scripts that have no spaces, characters. A full stop counts too, so that no phrase spans one. */
const PIECE = patternWith('gu')`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\d+(?:\.\d+)*|
  [^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|(?<=\p{L}{4})[.!?](?= +\S)|。(?=.)|(?<=\b[a-z])(?:\+\+|#)`;

const LOOSE_PIECES = 8;

const fold = (text: string): string => foldText(text).replace(/(?<=\d),(?=\d)/g, '');
const piecesOf = (folded: string): string[] => folded.match(PIECE) ?? [];
const spaced = (pieces: string[]): string => ` ${pieces.join(' ')} `;

/** From the space before the one before `start`, to the second space after `end`: no piece looks further than that. */
function around(folded: string, start: number, end: number): string {
  const from = folded.lastIndexOf(' ', folded.lastIndexOf(' ', start) - 1);
  const to = /^[^ ]* +[^ ]*/.exec(folded.slice(end))?.[0].length;
  return folded.slice(Math.max(0, from), to === undefined ? undefined : end + to);
}

/** It takes only the first few plain words and numbers, so that nothing that is typed can make it backtrack for long. */
function loosePatternOf(pieces: string[]): RegExp {
  const plain = takeWhile(pieces.slice(0, LOOSE_PIECES), (piece) => /^[a-z\d]/.test(piece));
  const words = (plain.length > 0 ? plain : pieces.slice(0, 1)).map(escapeRegExp).join('[^a-z\\d]*');
  const before = /^[a-z]/.test(words) ? '(?<![a-z])' : '';
  const after = /[a-z]$/.test(words) ? '(?![a-z])' : '';
  return new RegExp(before + words + after);
}

/** Cutting a text into pieces is slow. So a loose pattern finds where the phrase may stand, and only that place is cut. */
function finderOf(phrase: string): (folded: string) => boolean {
  const pieces = piecesOf(fold(phrase));
  if (pieces.length === 0) return (folded) => folded.includes(fold(phrase));
  const wanted = spaced(pieces);
  const loose = loosePatternOf(pieces);
  return (folded) => {
    const first = loose.exec(folded);
    if (!first) return false;
    const holds = (text: string): boolean => spaced(piecesOf(text)).includes(wanted);
    return holds(around(folded, first.index, first.index + first[0].length)) || holds(folded);
  };
}

/** Gives the function that tells which of some of these phrases a text holds, whatever the case, hyphens and commas. */
export function phrasesHeld(phrases: string[]): (text: string, among?: string[]) => string[] {
  const finders = new Map(phrases.map((phrase) => [phrase, finderOf(phrase)]));
  return (text, among = phrases) => {
    const folded = among.length > 0 ? fold(text) : '';
    return among.filter((phrase) => finders.get(phrase)?.(folded));
  };
}
