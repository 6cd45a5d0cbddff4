import { ARCHIVE_TABLE } from '@/lib/archive/raw-archive';

export interface BackupLine {
  /** A large original comes as each `piece` of its content, in hex, and then the `rest` of its line. */
  kind: 'whole' | 'piece' | 'rest';
  text: string;
}

/** Inside a JSON string these quotes would be escaped, so no title can pass for it. */
export const CONTENT_OPENING = String.raw`,"content":"\\x`;

/** Longer strings, and the buffers made from them, pile up for longer before they are collected. */
const PIECE_CHARACTERS = 2 ** 16;

/** Where the content begins in an original's line, or null. */
function contentStart(line: string): number | null {
  const at = line.startsWith(`["${ARCHIVE_TABLE}",`) ? line.indexOf(CONTENT_OPENING) : -1;
  return at < 0 ? null : at + CONTENT_OPENING.length;
}

/** The lines of a backup, without ever holding the whole of a large original. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<BackupLine> {
  let pending = '';
  /** The line up to its content, once that is being given in pieces. */
  let head = '';

  function* takePiece(): Generator<BackupLine> {
    const closing = pending.indexOf('"');
    const wholeBytes = closing < 0 ? pending.length - (pending.length % 2) : closing;
    yield { kind: 'piece', text: pending.slice(0, wholeBytes) };
    pending = pending.slice(wholeBytes);
  }

  function* endLine(): Generator<BackupLine> {
    if (head) yield* takePiece();
    yield { kind: head ? 'rest' : 'whole', text: head + pending };
    head = '';
  }

  for await (const chunk of chunks) {
    const [first, ...others] = chunk.split('\n');
    pending += first;
    for (const next of others) {
      yield* endLine();
      pending = next;
    }
    if (pending.length < PIECE_CHARACTERS) continue;
    const start = head ? null : contentStart(pending);
    if (start !== null) {
      head = pending.slice(0, start);
      pending = pending.slice(start);
    }
    if (head) yield* takePiece();
  }
  if (head || pending) yield* endLine();
}
