import { maxBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { UNSPACED } from './pdf-row-text';
import type { PdfLine } from './pdf-rows';

/** Lines no further apart than this many times their size are in one paragraph. */
const CLOSE_SPACING = 1.55;
/** Double spacing is about 2.4 times the size. */
const WIDEST_SPACING = 3;
const SPACING_TOLERANCE = 0.1;
/** A line with this share of the width of the page's widest ended for want of room. */
const FULL_LINE = 0.7;

export const SENTENCE_END = /[.!?:。]["”’)\]]?$/;
const MID_SENTENCE = new RegExp(String.raw`^(?:\p{Ll}|${UNSPACED})`, 'u');
const LIST_MARK = /^(?:[•◦▪*–-]|\d{1,2}[.)]) /;

const spacingOf = (line: PdfLine, above: PdfLine): number => (above.y - line.y) / line.size;
const isSameSize = (line: PdfLine, other: PdfLine): boolean => Math.abs(line.size - other.size) <= 0.5;
const mayRunOn = (line: PdfLine, above: PdfLine): boolean =>
  !SENTENCE_END.test(above.text) && !above.hasCells && !line.hasCells && !LIST_MARK.test(line.text);

/** How far apart the lines of a sentence most often are, in sizes of their type. */
export function usualSpacing(lines: PdfLine[]): number | undefined {
  const spacings = lines.flatMap((line, place) => {
    const above = lines[place - 1];
    const runsOn = above && isSameSize(line, above) && mayRunOn(line, above) && MID_SENTENCE.test(line.text);
    return runsOn ? spacingOf(line, above) : [];
  });
  const likely = spacings.filter((spacing) => spacing > 0 && spacing <= WIDEST_SPACING);
  const alike = groupBy(likely, (spacing) => Math.round(spacing / SPACING_TOLERANCE));
  return maxBy([...alike.values()], ({ length }) => length)?.[0];
}

function continues(line: PdfLine, above: PdfLine, page: { spacing: number; width: number }): boolean {
  if (!isSameSize(line, above)) return false;
  const spacing = spacingOf(line, above);
  // A line that stands no lower begins a column.
  if (spacing <= 0) return !SENTENCE_END.test(above.text);
  if (spacing <= CLOSE_SPACING) return true;
  // Where lines are wide apart, a heading or a new paragraph may be no further.
  if (spacing > page.spacing + SPACING_TOLERANCE || !mayRunOn(line, above)) return false;
  return above.width >= FULL_LINE * page.width || /^\p{Ll}/u.test(line.text);
}

function gather(lines: PdfLine[], spacing: number): PdfLine[][] {
  const width = maxBy(lines, (line) => line.width)?.width ?? 0;
  const paragraphs: PdfLine[][] = [];
  for (const [place, line] of lines.entries()) {
    const above = lines[place - 1];
    if (above && continues(line, above, { spacing, width })) paragraphs.at(-1)?.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

/** Footnotes and turned text go before the page's last paragraph, so that they do not cut a sentence which goes on overleaf. */
export function paragraphsOf(page: PdfLine[], body: { size: number; spacing?: number }): PdfLine[][] {
  const upright = page.filter(({ isTurned }) => !isTurned);
  const turned = page.filter(({ isTurned }) => isTurned);
  const spacing = usualSpacing(upright) ?? body.spacing ?? WIDEST_SPACING;
  const paragraphs = [...gather(upright, spacing), ...gather(turned, spacing)];
  const last = paragraphs.findLastIndex(([first]) => first && !first.isTurned && first.size >= body.size - 0.5);
  const isOpen = last >= 0 && !SENTENCE_END.test(paragraphs[last]?.at(-1)?.text ?? '');
  return isOpen ? [...paragraphs.toSpliced(last, 1), paragraphs[last] as PdfLine[]] : paragraphs;
}

/** A table or a figure may stand above the rest of a sentence from the page before. That rest begins in lower case. */
export function restFirst(paragraphs: PdfLine[][], above?: PdfLine): PdfLine[][] {
  if (!above || SENTENCE_END.test(above.text)) return paragraphs;
  const rest = paragraphs.find(
    (lines) =>
      lines[0]?.size === above.size &&
      /^\p{Ll}/u.test(lines[0].text) &&
      lines.some(({ text }) => /[.!?]( |$)/.test(text)),
  );
  return rest ? [rest, ...paragraphs.filter((other) => other !== rest)] : paragraphs;
}
