import { sum } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { isEnglishWord } from '@/lib/text/english-words';
import { shareHeld } from '@/lib/text/terms';
import type { Line } from './pdf-lines';
import { readPdfLinesApart } from './pdf-lines-apart';

/** Running heads and page numbers stand among this many lines from a page's top or foot. */
const LINES_AT_AN_EDGE = 2;
/** Lines further apart than this many times their size are in different paragraphs. */
const PARAGRAPH_GAP = 1.55;
const SENTENCE_END = /[.!?:。]["”’)\]]?$/;

function edgeLines(page: Line[]): Line[] {
  const downward = page.toSorted((a, b) => b.y - a.y);
  return [...new Set([...downward.slice(0, LINES_AT_AN_EDGE), ...downward.slice(-LINES_AT_AN_EDGE)])];
}

/** A running head stands at one height on many pages, and differs only in its numbers. */
function withoutRunningHeads(pages: Line[][]): Line[][] {
  const alike = groupBy(pages.flatMap(edgeLines), ({ text, y }) => `${text.replace(/\d+/g, '0')} ${Math.round(y / 4)}`);
  const running = new Set([...alike.values()].filter(({ length }) => length >= Math.max(2, pages.length / 3)).flat());
  return pages.map((page) => page.filter((line) => !running.has(line)));
}

function bodySize(lines: Line[]): number {
  const lengthOf = (some: Line[]): number => sum(some.map(({ text }) => text.length));
  return [...groupBy(lines, ({ size }) => size)].sort(([, a], [, b]) => lengthOf(b) - lengthOf(a))[0]?.[0] ?? 0;
}

function continues(line: Line, above: Line): boolean {
  const drop = above.y - line.y;
  if (Math.abs(line.size - above.size) > 0.5) return false;
  // A line that stands no lower begins a column.
  return drop > 0 ? drop <= PARAGRAPH_GAP * line.size : !SENTENCE_END.test(above.text);
}

/** Footnotes go before the page's last paragraph, so that they do not cut a sentence which goes on overleaf. */
function paragraphsOf(page: Line[], body: number): Line[][] {
  const paragraphs: Line[][] = [];
  for (const [place, line] of page.entries()) {
    const above = page[place - 1];
    if (above && continues(line, above)) paragraphs.at(-1)?.push(line);
    else paragraphs.push([line]);
  }
  const last = paragraphs.findLastIndex(([first]) => (first?.size ?? 0) >= body - 0.5);
  const isOpen = last >= 0 && !SENTENCE_END.test(paragraphs[last]?.at(-1)?.text ?? '');
  return isOpen ? [...paragraphs.toSpliced(last, 1), paragraphs[last] as Line[]] : paragraphs;
}

/** A table or a figure may stand above the rest of a sentence from the page before. That rest begins in lower case. */
function restFirst(paragraphs: Line[][], above?: Line): Line[][] {
  if (!above || SENTENCE_END.test(above.text)) return paragraphs;
  const rest = paragraphs.find(
    (lines) =>
      lines[0]?.size === above.size &&
      /^\p{Ll}/u.test(lines[0].text) &&
      lines.some(({ text }) => /[.!?]( |$)/.test(text)),
  );
  return rest ? [rest, ...paragraphs.filter((other) => other !== rest)] : paragraphs;
}

/** A hyphen at a line's end stays, unless the word is known without it and not with it. */
async function joinLines(before: string, next: string, words: ReadonlySet<string>): Promise<string> {
  const head = /(\p{L}+)-$/u.exec(before.slice(-40))?.[1];
  if (!head) return `${before} ${next}`;
  const tail = /^\p{L}*/u.exec(next)?.[0] ?? '';
  const whole = (head + tail).toLowerCase();
  const isBroken =
    tail && !words.has(`${head}-${tail}`.toLowerCase()) && (words.has(whole) || (await isEnglishWord(whole)));
  return (isBroken ? before.slice(0, -1) : before) + next;
}

/** The file's own title, if its first page bears it out, and otherwise what that page sets largest. */
function titleOf(given: string, firstPage: Line[], body: number): string {
  if (given && shareHeld(given, firstPage.map(({ text }) => text).join(' ')) > 0.7) return given;
  const worded = firstPage.filter(({ text }) => /\p{L}{3}/u.test(text));
  const largest = Math.max(...worded.map(({ size }) => size));
  const lines = largest > body ? worded.filter(({ size }) => size === largest) : [];
  return lines.map(({ text }) => text).join(' ');
}

/** Its text, with whole sentences across lines, columns and pages. `pageOpenings` has each page's first line. */
export async function readPdf(
  bytes: Uint8Array,
): Promise<{ title: string; text: string; pageOpenings: string[]; createdAt: Date | null }> {
  const file = await readPdfLinesApart(bytes);
  const pages = withoutRunningHeads(file.pages);
  const lines = pages.flat();
  if (lines.length === 0)
    throw new BroadsheetError('invalid_input', 'This PDF has no text. It may be a scan, which needs OCR first.');
  const body = bodySize(lines);
  const words = new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/[\p{L}-]+/gu) ?? []));
  const texts: string[] = [];
  const pageOpenings: string[] = [];
  let above: Line | undefined;
  for (const page of pages) {
    const paragraphs = restFirst(paragraphsOf(page, body), above);
    pageOpenings.push(paragraphs[0]?.[0]?.text.replace(/\p{L}+-$/u, '').trim() ?? '');
    for (const [place, paragraph] of paragraphs.entries()) {
      const [first] = paragraph as [Line];
      const goesOn = place === 0 && above?.size === first.size && !SENTENCE_END.test(above.text);
      let text = goesOn ? (texts.pop() ?? '') : '';
      for (const line of paragraph) text = text ? await joinLines(text, line.text, words) : line.text;
      texts.push(text);
      above = paragraph.at(-1);
    }
  }
  return {
    title: titleOf(file.title, file.pages[0] ?? [], body),
    text: texts.join('\n\n'),
    pageOpenings,
    createdAt: file.createdAt,
  };
}
