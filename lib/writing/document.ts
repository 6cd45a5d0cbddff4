// An answer, a summary and a briefing are each a flat list of statements. A statement knows its place, so a heading or
// a label is shown only with a statement that passed, and is erased with it. This travels to the browser as JSON.
import { uniq, uniqBy } from 'es-toolkit';
import type { Place } from '@/lib/guard/layout';
import type { SanitizedText } from '@/lib/trust/sanitize-content';

export type { Place };

/** What a reader is told of an article. Times are ISO strings. */
export interface CitedArticle {
  articleId: string;
  url: string;
  title: SanitizedText;
  publisher: string;
  publishedAt: string;
  tier: string;
  community: boolean;
  flagged: boolean;
}

export interface Citation extends CitedArticle {
  n: number;
  revisionId: string;
  archiveUid: string | null;
  quote: SanitizedText;
  /** Of a PDF. */
  page?: number;
  /** The article has been revised since the text that is quoted. */
  superseded: boolean;
}

/** A sentence or a cell. One with no place is a paragraph by itself. */
export interface Statement {
  text: SanitizedText;
  citations: Citation[];
  place?: Place;
  /** How code got a figure of it from the figures cited, such as "$134 billion − $79 billion = $55 billion". */
  working?: string;
}

export interface DocumentTable {
  kind: 'table';
  /** The first is that of the rows' labels. */
  columns: string[];
  rows: { label: string; cells: (Statement | undefined)[] }[];
}

export type DocumentBlock =
  | { kind: 'heading'; text: string }
  | { kind: 'paragraph'; statements: Statement[] }
  | { kind: 'list'; items: Statement[][] }
  | DocumentTable;

/** Parts a list wherever two neighbours do not belong together. */
function runsOf<T>(all: readonly T[], areTogether: (before: T, next: T) => boolean): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  for (const one of all) {
    const run = runs.at(-1);
    if (run && areTogether(run.at(-1) as T, one)) run.push(one);
    else runs.push([one]);
  }
  return runs;
}

const shareLine = ({ place: one }: Statement, { place: other }: Statement): boolean =>
  one !== undefined && one.kind === other?.kind && one.block === other.block;

function shareBlock(one: Statement, other: Statement): boolean {
  const areItems = one.place?.kind === 'item' && other.place?.kind === 'item';
  const isUnderNewHeading = other.place?.heading !== undefined && other.place.heading !== one.place?.heading;
  return shareLine(one, other) || (areItems && !isUnderNewHeading);
}

function tableOf(cells: Statement[]): DocumentTable {
  const labelsOf = (which: 'row' | 'column'): string[] => uniq(cells.map(({ place }) => place?.[which] ?? ''));
  const columns = labelsOf('column');
  const cellAt = (row: string, column: string) =>
    cells.find(({ place }) => place?.row === row && place.column === column);
  return {
    kind: 'table',
    columns: [cells.find(({ place }) => place?.corner)?.place?.corner ?? '', ...columns],
    rows: labelsOf('row').map((label) => ({ label, cells: columns.map((column) => cellAt(label, column)) })),
  };
}

function blockOf(statements: [Statement, ...Statement[]]): DocumentBlock {
  const kind = statements[0].place?.kind;
  if (kind === 'cell') return tableOf(statements);
  return kind === 'item' ? { kind: 'list', items: runsOf(statements, shareLine) } : { kind: 'paragraph', statements };
}

export function blocksOf(statements: readonly Statement[]): DocumentBlock[] {
  const blocks: DocumentBlock[] = [];
  let lastHeading: string | undefined;
  for (const run of runsOf(statements, shareBlock)) {
    const heading = run.find(({ place }) => place?.heading)?.place?.heading;
    if (heading && heading !== lastHeading) blocks.push({ kind: 'heading', text: heading });
    lastHeading = heading ?? lastHeading;
    blocks.push(blockOf(run));
  }
  return blocks;
}

export function citationsOf(statements: readonly Statement[]): Citation[] {
  return uniqBy(
    statements.flatMap(({ citations }) => citations),
    ({ n }) => n,
  );
}
