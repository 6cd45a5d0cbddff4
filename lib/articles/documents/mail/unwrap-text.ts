import { patternWith } from '@/lib/text/patterns';

/** Mail programs and editors wrap somewhere between these columns. */
const NARROWEST_WRAP = 60;
const WIDEST_WRAP = 100;
/** Wrapping by hand, or before a link was filled in, leaves lines this much shorter than they could be. */
const RAGGEDNESS = 8;
/** A link is longer than this, and says nothing of why the line before it ended. */
const LONGEST_WORD = 25;

const QUOTE_MARKS = /^(?:> ?)*/;
const FENCE = /^\s{0,3}(?:```|~~~)/;
const BULLET = /^\s*[-*+•]\s/;
const NUMBER = /^\s*(\d{1,3})[.)]\s/;
/** A heading, a rule, or a row of a table. */
const LAID_OUT = /^\s*(?:#{1,6}\s|\||[-=_*~]{2,}\s*$)|\S(?: {3,}|\t)\s*\S/;
const SENTENCE_END = /[.!?:。！？]["”’)\]]?$/;
const UNSPACED = patternWith('gu')`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。、]`;

const quoteMarksOf = (line: string): string => QUOTE_MARKS.exec(line)?.[0] ?? '';
const wordsOf = (line: string): string => line.replace(QUOTE_MARKS, '');
const countUnspaced = (text: string): number => text.match(UNSPACED)?.length ?? 0;
const widthOf = (text: string): number => text.length + countUnspaced(text);
const beginsInLowerCase = (line: string): boolean => /^\s*(?!https?:|www\.)\p{Ll}+(?![\p{L}\d])/u.test(wordsOf(line));

/** A sentence may end in a number that was wrapped to the start of a line, so a list must have its first item. */
function beginsItem(words: string, isNumberedList: boolean): boolean {
  return BULLET.test(words) || (isNumberedList && NUMBER.test(words));
}

function wasWrapped(line: string, next: string, width: number): boolean {
  const isSameVoice = quoteMarksOf(line).replaceAll(' ', '') === quoteMarksOf(next).replaceAll(' ', '');
  if (!isSameVoice || LAID_OUT.test(wordsOf(line)) || LAID_OUT.test(wordsOf(next))) return false;
  if (/https?:\/\/\S+$/.test(line)) return beginsInLowerCase(next);
  if (widthOf(line) > WIDEST_WRAP) return false;
  const [nextWord = ''] = wordsOf(next).trimStart().split(/\s/, 1);
  const needed = widthOf(line) + 1 + Math.min(nextWord.length, LONGEST_WORD);
  return needed > (beginsInLowerCase(next) ? NARROWEST_WRAP : Math.max(NARROWEST_WRAP, width - RAGGEDNESS));
}

function gapBetween(line: string, next: string): string {
  const endsInDash = /[\p{L}\d][-–]$/u.test(line);
  return endsInDash || countUnspaced(line.slice(-1) + next.charAt(0)) === 2 ? '' : ' ';
}

function unwrapParagraph(lines: string[]): string[] {
  // Headlines, one to a line, neither end nor go on as sentences do.
  const isProse = lines.some((line, place) => SENTENCE_END.test(line) || (place > 0 && beginsInLowerCase(line)));
  if (!isProse) return lines;
  const width = lines.map(widthOf).reduce((widest, one) => (one > WIDEST_WRAP ? widest : Math.max(widest, one)), 0);
  const isNumberedList = lines.some((line, place) => {
    const number = NUMBER.exec(wordsOf(line))?.[1];
    return number === '1' || (number !== undefined && place === 0);
  });
  const pieces = lines.map((line, place) => {
    const above = lines[place - 1];
    if (above === undefined) return line;
    if (beginsItem(wordsOf(line), isNumberedList) || !wasWrapped(above, line, width)) return `\n${line}`;
    const words = wordsOf(line).trimStart();
    return gapBetween(above, words) + words;
  });
  return pieces.join('').split('\n');
}

/** Joins the lines that were broken only because the next word did not fit. Lists, tables and code keep theirs. */
export function unwrapText(lines: string[]): string[] {
  const parts: string[][] = [];
  let paragraph: string[] = [];
  let isCode = false;
  for (const line of lines.map((one) => one.trimEnd())) {
    const isFence = FENCE.test(line);
    if (isFence) isCode = !isCode;
    if (isCode || isFence || !wordsOf(line)) {
      parts.push(unwrapParagraph(paragraph), [line]);
      paragraph = [];
    } else paragraph.push(line);
  }
  return [...parts, unwrapParagraph(paragraph)].flat();
}
