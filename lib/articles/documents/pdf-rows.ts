import { maxBy, sumBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { offsetOf, type Piece, roomBetween, touches } from './pdf-pieces';
import { rowText } from './pdf-row-text';

/** One line of a page, in the order that the file draws them, which follows its columns. */
export interface PdfLine {
  text: string;
  /** From the foot of the page, when that is held so that the line reads from left to right. */
  y: number;
  width: number;
  /** Of the type that most of it is set in. */
  size: number;
  /** It has gaps as a table's row does. */
  hasCells: boolean;
  /** It reads another way than most of its page: a stamp, the label of an axis, or a table on its side. */
  isTurned: boolean;
}

/** In sizes of the type. An exponent over an index is less far from it than the next line is. */
const NEXT_LINE = 0.8;
const CELL_GAP = 1.5;
/** A scan lies a few degrees askew, so directions are told apart only by eighths of a turn. */
const EIGHTH_TURN = Math.PI / 4;

const directionOf = ({ angle }: Piece): number => (Math.round(angle / EIGHTH_TURN) + 8) % 8;
const lengthOf = ({ text }: Piece): number => text.length;

function goesOn(next: Piece, row: Piece[]): boolean {
  const last = row.at(-1) as Piece;
  if (directionOf(next) !== directionOf(last)) return false;
  const size = Math.max(last.size, next.size, row[0]?.size ?? 0);
  const rise = Math.abs(offsetOf(next, last).rise);
  if (rise > NEXT_LINE * size) return false;
  // The library also ends a line where small type returns to the line's level.
  return next.follows !== 'line end' || (next.size !== last.size && touches(last, next));
}

function lineOf(row: Piece[], pageDirection: number | undefined): PdfLine {
  const first = row[0] as Piece;
  const last = row.at(-1) as Piece;
  const longest = maxBy(row, lengthOf) as Piece;
  const angle = directionOf(first) * EIGHTH_TURN;
  const start = row.find(({ size }) => size === longest.size) as Piece;
  return {
    text: rowText(row),
    y: start.y * Math.cos(angle) - start.x * Math.sin(angle),
    width: Math.abs(first.width + offsetOf(last, first).gap + last.width),
    size: Math.round(longest.size * 2) / 2,
    hasCells: row.slice(1).some((piece, place) => roomBetween(row[place] as Piece, piece) > CELL_GAP),
    isTurned: directionOf(first) !== pageDirection,
  };
}

export function linesOf(pieces: Piece[]): PdfLine[] {
  const rows: Piece[][] = [];
  for (const piece of pieces) {
    const row = rows.at(-1);
    if (row && goesOn(piece, row)) row.push(piece);
    else rows.push([piece]);
  }
  const pageDirection = maxBy([...groupBy(pieces, directionOf)], ([, some]) => sumBy(some, lengthOf))?.[0];
  return rows.map((row) => lineOf(row, pageDirection)).filter(({ text }) => text);
}
