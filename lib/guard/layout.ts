import { type DraftSentence, readDraft } from './citations';

/** Where a statement stands in a document. In a draft, its labels are the model's own words and have had no check. */
export interface Place {
  kind: 'paragraph' | 'item' | 'cell';
  /** The statements of one paragraph, item or table share it. */
  block: number;
  heading?: string;
  /** For a cell: the labels of its row, of its column, and of the column of rows. */
  row?: string;
  column?: string;
  corner?: string;
}

export type PlacedDraft = DraftSentence & { place: Place };

const HEADING = /^\s*(?:#{1,6} |\*\*[^*.]*\*\*:?\s*$)/;
const ITEM = /^\s*(?:[-*+•]|\d{1,2}[.)]) /;
const RULE_CELL = /^\s*:?-+:?\s*$/;
const MOST_COLUMNS = 8;

export const isTableRow = (line: string): boolean => /^\s*\|/.test(line);

/** Follows the simple Markdown that a model writes, a line at a time. */
export class Layout {
  private line = 0;
  private kind: 'paragraph' | 'item' | undefined;
  private heading: string | undefined;
  private table: { block: number; labels: string[] } | undefined;

  /** Takes the next piece of a line that is no row of a table. Null if it is a heading. */
  placeOf(piece: string): Place | null {
    if (piece.trim()) this.table = undefined;
    if (this.kind === undefined && HEADING.test(piece)) {
      this.heading = readDraft(piece).text.replace(/:$/, '');
      return null;
    }
    this.kind ??= ITEM.test(piece) ? 'item' : 'paragraph';
    return { kind: this.kind, block: this.line, heading: this.heading };
  }

  /** A cell that cites nothing takes the citations of its row. */
  cellsOf(row: string): PlacedDraft[] {
    const written = row
      .trim()
      .replace(/^\||\|$/g, '')
      .split('|', MOST_COLUMNS);
    if (written.every((cell) => RULE_CELL.test(cell))) return [];
    const cells = written.map(readDraft);
    if (!this.table) {
      this.table = { block: this.line, labels: cells.map(({ text }) => text) };
      return [];
    }
    const { block, labels } = this.table;
    const shared = { kind: 'cell', block, heading: this.heading, corner: labels[0], row: cells[0]?.text } as const;
    const ofRow = [...new Set(cells.flatMap(({ cites }) => cites))];
    return cells
      .map(({ text, cites }, at) => ({
        text,
        cites: cites.length > 0 ? cites : ofRow,
        place: { ...shared, column: labels[at] },
      }))
      .filter(({ text }, at) => at > 0 && text !== '');
  }

  endLine({ wasEmpty }: { wasEmpty: boolean }): void {
    if (wasEmpty) this.table = undefined;
    this.line += 1;
    this.kind = undefined;
  }
}
