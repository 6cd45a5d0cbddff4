import { diffArrays } from 'diff';

export interface Piece {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

/** Past this many edits, the two texts are shown as wholly different: the cost grows with its square. */
const MAX_EDITS = 1500;
const CONTEXT = 160;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(String.raw`\[QUARANTINED_URL[^\]]{0,300}\]|\s+|[${UNSPACED}]|[^\s${UNSPACED}]+`, 'gu');

function diffTokens(before: string[], after: string[]): Piece[] {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!changes)
    return [
      { kind: 'removed', text: before.join('') },
      { kind: 'added', text: after.join('') },
    ];
  return changes.map(({ added, removed, value }) => ({
    kind: added ? 'added' : removed ? 'removed' : 'same',
    text: value.join(''),
  }));
}

/** Lines first, which is quick on a long text, and then the words of the lines that differ. */
export function diffText(before: string, after: string): Piece[] {
  const lines = diffTokens(before.split(/(?<=\n)/), after.split(/(?<=\n)/));
  return lines
    .flatMap((piece, index) => {
      const next = lines[index + 1];
      if (piece.kind === 'removed' && next?.kind === 'added')
        return diffTokens(piece.text.match(WORD) ?? [], next.text.match(WORD) ?? []);
      return piece.kind === 'added' && lines[index - 1]?.kind === 'removed' ? [] : [piece];
    })
    .filter(({ text }) => text !== '');
}

/** Keeps only the words near each change. */
export function nearChanges(pieces: Piece[], context = CONTEXT): Piece[] {
  return pieces.map((piece, index) => {
    if (piece.kind !== 'same' || piece.text.length < context * 2.5) return piece;
    const head = index === 0 ? '' : piece.text.slice(0, context).replace(/(?<=\s)\S*$/, '');
    const tail = index === pieces.length - 1 ? '' : piece.text.slice(-context).replace(/^\S*(?=\s)/, '');
    return { ...piece, text: `${head}…${tail}` };
  });
}
