import { groupBy } from '@/lib/core/collections';
import type { PdfLine } from './pdf-rows';

/** Running heads and page numbers stand among this many lines from a page's top or foot. */
const LINES_AT_AN_EDGE = 2;

interface PlacedLine {
  line: PdfLine;
  page: number;
}

/** A watermark or a stamp may stand anywhere, and is turned. */
function candidatesOf(page: PdfLine[]): PdfLine[] {
  const downward = page.filter(({ isTurned }) => !isTurned).sort((a, b) => b.y - a.y);
  const turned = page.filter(({ isTurned }) => isTurned);
  return [...new Set([...downward.slice(0, LINES_AT_AN_EDGE), ...downward.slice(-LINES_AT_AN_EDGE), ...turned])];
}

const numbersOf = ({ line }: PlacedLine): number[] => (line.text.match(/\d+/g) ?? []).map(Number);

/** Lines whose numbers differ in any other way are the rows of a table. A sheet may show two pages side by side. */
function differsOnlyByPage(one: PlacedLine, other?: PlacedLine): boolean {
  if (!other) return false;
  const theirs = numbersOf(other);
  const pages = other.page - one.page;
  return numbersOf(one).every((number, place) => [0, pages, 2 * pages].includes((theirs[place] ?? NaN) - number));
}

/** A running head stands at one height on many pages, and differs only in the page's number. */
export function withoutRunningHeads(pages: PdfLine[][]): PdfLine[][] {
  const placed = pages.flatMap((lines, page) => candidatesOf(lines).map((line) => ({ line, page })));
  const alike = groupBy(placed, ({ line }) => `${line.text.replace(/\d+/g, '0')} ${Math.round(line.y / 4)}`);
  const running = new Set(
    [...alike.values()]
      .filter(({ length }) => length >= Math.max(2, pages.length / 3))
      .flatMap((group) =>
        group.filter((one, at) => differsOnlyByPage(one, group[at - 1]) || differsOnlyByPage(one, group[at + 1])),
      )
      .map(({ line }) => line),
  );
  return pages.map((page) => page.filter((line) => !running.has(line)));
}
