import { sum } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { isEnglishWord } from '@/lib/text/english-words';
import { shareHeld } from '@/lib/text/terms';
import { readPdfLinesApart } from './pdf-lines-apart';
import { paragraphsOf, restFirst, SENTENCE_END, usualSpacing } from './pdf-paragraphs';
import { UNSPACED } from './pdf-row-text';
import type { PdfLine } from './pdf-rows';
import { withoutRunningHeads } from './pdf-running-heads';

export interface PdfText {
  title: string;
  text: string;
  /** Each page's first words. */
  pageOpenings: string[];
  textlessPages: number[];
  createdAt: Date | null;
}

/** A page is found again in the sanitized text by this many characters. A first line alone may be one common word. */
const OPENING_LENGTH = 100;
/** As in "short- and long-context". */
const AFTER_HANGING_HYPHEN = /^(?:and|or|to) /;
const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, 'u');
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');
/** As in "Smew-3.5-" or "10–". A dash that stands alone is a table's empty cell. */
const ENDS_IN_ATTACHED_DASH = /[\p{L}\d%)][-‐–—]$/u;

function bodySize(lines: PdfLine[]): number {
  const lengthOf = (some: PdfLine[]): number => sum(some.map(({ text }) => text.length));
  return [...groupBy(lines, ({ size }) => size)].sort(([, a], [, b]) => lengthOf(b) - lengthOf(a))[0]?.[0] ?? 0;
}

/** A line as it stands before the next. A hyphen at its end stays, unless the word is known without it and not with it. */
async function leadInto(line: string, next: string, words: ReadonlySet<string>): Promise<string> {
  const end = line.slice(-40);
  if (ENDS_UNSPACED.test(end) && STARTS_UNSPACED.test(next)) return line;
  const head = /(\p{L}+)[-‐]$/u.exec(end)?.[1];
  const isAttached = ENDS_IN_ATTACHED_DASH.test(end) && !AFTER_HANGING_HYPHEN.test(next);
  const unbroken = isAttached ? line : `${line} `;
  if (!head) return unbroken;
  const tail = /^\p{L}*/u.exec(next)?.[0] ?? '';
  const whole = (head + tail).toLowerCase();
  const isBroken =
    tail && !words.has(`${head}-${tail}`.toLowerCase()) && (words.has(whole) || (await isEnglishWord(whole)));
  return isBroken ? line.slice(0, -1) : unbroken;
}

function runsOverleaf(above?: PdfLine, first?: PdfLine): boolean {
  if (!above || !first || above.isTurned || first.isTurned) return false;
  return above.size === first.size && !SENTENCE_END.test(above.text);
}

/** Each page's share of the text. A page is a list of paragraphs. */
async function pageTexts(pages: PdfLine[][][], words: ReadonlySet<string>): Promise<string[]> {
  const texts: string[] = [];
  for (const [number, paragraphs] of pages.entries()) {
    const overleaf = pages.slice(number + 1).find(({ length }) => length > 0)?.[0]?.[0];
    let text = '';
    for (const paragraph of paragraphs) {
      const goesOn = paragraph === paragraphs.at(-1) && runsOverleaf(paragraph.at(-1), overleaf);
      for (const [place, line] of paragraph.entries()) {
        const next = paragraph[place + 1] ?? (goesOn ? overleaf : undefined);
        text += next ? await leadInto(line.text, next.text, words) : `${line.text}\n\n`;
      }
    }
    texts.push(text);
  }
  return texts;
}

/** In whole words, since half an address is sanitized otherwise than the whole. */
function openingOf(pageText: string): string {
  return pageText.slice(0, OPENING_LENGTH).replace(/\s+\S*$/, '');
}

/** The file's own title, if its first page bears it out, and otherwise what that page sets largest. */
function titleOf(given: string, firstPage: PdfLine[], body: number): string {
  if (given && shareHeld(given, firstPage.map(({ text }) => text).join(' ')) > 0.7) return given;
  const worded = firstPage.filter(({ text, isTurned }) => !isTurned && /\p{L}{3}/u.test(text));
  const largest = Math.max(...worded.map(({ size }) => size));
  const lines = largest > body ? worded.filter(({ size }) => size === largest) : [];
  return lines.map(({ text }) => text).join(' ');
}

/** Its text, with whole sentences across lines, columns and pages. */
export async function readPdf(bytes: Uint8Array): Promise<PdfText> {
  const file = await readPdfLinesApart(bytes);
  const pages = withoutRunningHeads(file.pages);
  const lines = pages.flat();
  if (lines.length === 0)
    throw new BroadsheetError('invalid_input', 'This PDF has no text. It may be a scan, which needs OCR first.');
  const body = { size: bodySize(lines), spacing: usualSpacing(lines) };
  const words = new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/[\p{L}-]+/gu) ?? []));
  const ordered: PdfLine[][][] = [];
  let above: PdfLine | undefined;
  for (const page of pages) {
    const paragraphs = restFirst(paragraphsOf(page, body), above);
    ordered.push(paragraphs);
    above = paragraphs.at(-1)?.at(-1) ?? above;
  }
  const texts = await pageTexts(ordered, words);
  return {
    title: titleOf(file.title, file.pages[0] ?? [], body.size),
    text: texts.join('').trimEnd(),
    pageOpenings: texts.map(openingOf),
    textlessPages: pages.flatMap((page, index) => (page.length === 0 ? index + 1 : [])),
    createdAt: file.createdAt,
  };
}
