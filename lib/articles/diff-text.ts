import { diffArrays } from 'diff';
import { shorten, storable } from '@/lib/text/strings';

export interface DiffPiece {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

/** Past this many edits, the two texts are shown as wholly different: the cost grows with its square. */
const MAX_EDITS = 1500;
const CONTEXT = 160;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(String.raw`\[QUARANTINED_URL[^\]]{0,300}\]|\s+|[${UNSPACED}]|[^\s${UNSPACED}]+`, 'gu');

function diffTokens(before: string[], after: string[]): DiffPiece[] {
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
export function diffText(before: string, after: string): DiffPiece[] {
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
export function nearChanges(pieces: DiffPiece[], context = CONTEXT): DiffPiece[] {
  return pieces.map((piece, index) => {
    if (piece.kind !== 'same' || piece.text.length < context * 2.5) return piece;
    const head = index === 0 ? '' : piece.text.slice(0, context).replace(/(?<=\s)\S*$/, '');
    const tail = index === pieces.length - 1 ? '' : piece.text.slice(-context).replace(/^\S*(?=\s)/, '');
    return { ...piece, text: `${head}…${tail}` };
  });
}

const WINDOW = 1000;
const AROUND = 70;
const LONGEST_PIECE = 90;

/** The first place where two texts differ. It is as short as an excerpt, and costs the same however much else has changed. */
export function firstChange(before: string, after: string): DiffPiece[] {
  let at = 0;
  while (at < before.length && before[at] === after[at]) at += 1;
  const start =
    Math.max(before.lastIndexOf('\n', at - 1), before.lastIndexOf(' ', at - AROUND), at - 2 * AROUND, -1) + 1;
  const pieces = diffText(storable(before.slice(start, at + WINDOW)), storable(after.slice(start, at + WINDOW)));

  const end = pieces.findIndex(({ kind, text }, index) => index > 0 && kind === 'same' && text.length > AROUND / 2);
  const shown = pieces.slice(0, end < 0 ? 4 : Math.min(end + 1, 4));
  return shown.map(({ kind, text }, index) => ({
    kind,
    text: index === 0 && kind === 'same' ? text : shorten(text, LONGEST_PIECE),
  }));
}
