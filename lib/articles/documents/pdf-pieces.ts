/** A run of characters that a page draws together. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  /** The way that it reads, in radians. */
  angle: number;
  width: number;
  size: number;
  /** What the library saw between the piece before and this one. */
  follows: 'nothing' | 'space' | 'line end';
}

interface TextItem {
  str: string;
  transform: number[];
  width: number;
  hasEOL: boolean;
}

/** Pieces nearer than this share of their size touch. A space is about a quarter. */
const TOUCHING = 0.2;

export function piecesOf(items: TextItem[]): Piece[] {
  const pieces: Piece[] = [];
  let follows: Piece['follows'] = 'nothing';
  for (const { str, transform, width, hasEOL } of items) {
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
    if (str.trim()) {
      // Measured across the line, so that slanted type is no larger.
      const size = Math.abs(a * d - b * c) / (Math.hypot(a, b) || 1);
      pieces.push({ text: str, x, y, angle: Math.atan2(b, a), width, size, follows });
      follows = 'nothing';
    } else if (str && follows === 'nothing') follows = 'space';
    if (hasEOL) follows = 'line end';
  }
  return pieces;
}

/** How far `next` begins past the end of `piece`, and how far above it, as `piece` reads. */
export function offsetOf(next: Piece, piece: Piece): { gap: number; rise: number } {
  const across = next.x - piece.x;
  const up = next.y - piece.y;
  const cos = Math.cos(piece.angle);
  const sin = Math.sin(piece.angle);
  return { gap: across * cos + up * sin - piece.width, rise: up * cos - across * sin };
}

/** The room between two pieces, whichever stands first, as a share of the larger one's size. Negative if they overlap. */
export function roomBetween(piece: Piece, next: Piece): number {
  const { gap } = offsetOf(next, piece);
  return Math.max(gap, -gap - piece.width - next.width) / Math.max(piece.size, next.size);
}

export function touches(piece: Piece, next: Piece): boolean {
  return roomBetween(piece, next) < TOUCHING;
}
