// How a catalogue's lines are written, and how they are read back:
//
//   Model: Plover 3 | id: plover-3 | maker: Tidewater | updated: 2026-03-05
//   Model: Plover 3 | input price (Rackhouse): $0.25
//
// Facts are read from these lines, and not from the JSON, since a fact must rest on a quote of sanitized text.
// Stored revisions and quotes hold such lines, so a change of spelling would look like an edit of every catalogue.
import { uniq } from 'es-toolkit';
import { spanOf } from '@/lib/text/patterns';
import { cleanLine } from '../item';

export const CELL_DIVIDER = ' | ';
const UNREAD_MARK = 'Not read: ';
const MAX_CELL = 160;
const MAX_QUALIFIER = 60;

const CELL = new RegExp(String.raw`(?:^| \| )([\w ]+?)(?: \(([^|]{1,${MAX_QUALIFIER}})\))?: ([^|]+?)(?= \| |$)`, 'g');

/** A cell with no value is left out. */
export type CatalogueCell = [label: string, value: string | number | boolean | string[] | undefined];

/** What the line that introduces a model says of it. */
export interface ModelDetails {
  id?: string;
  maker?: string;
  family?: string;
  updated?: string;
}

export interface ParsedCell {
  label: string;
  qualifier: string;
  written: string;
  /** The line from its start to the end of this cell. */
  quote: string;
}

export interface ParsedLine extends ModelDetails {
  /** Empty if the line names none. */
  model: string;
  cells: ParsedCell[];
}

export const qualified = (label: string, qualifier: string): string =>
  qualifier ? `${label} (${cleanLine(qualifier, MAX_QUALIFIER)})` : label;

const hasValue = ([, value]: CatalogueCell): boolean => value !== undefined;

function writeCell([label, value]: CatalogueCell): string {
  const written = typeof value === 'boolean' ? (value ? 'yes' : 'no') : [value].flat().join(', ');
  return cleanLine(`${label}: ${written}`.replaceAll('|', ' '), MAX_CELL);
}

const writeLine = (model: string, cells: CatalogueCell[]): string =>
  [writeCell(['Model', model]), ...cells.filter(hasValue).map(writeCell)].join(CELL_DIVIDER);

export const detailsLine = (model: string, { id, maker, family, updated }: ModelDetails): string =>
  writeLine(model, [
    ['id', id],
    ['maker', maker],
    ['family', family],
    ['updated', updated],
  ]);

/** Each value has a line to itself, so that its quote says nothing else. */
export const valueLines = (model: string, cells: CatalogueCell[]): string[] =>
  cells.filter(hasValue).map((cell) => writeLine(model, [cell]));

export function parseLine(line: string): ParsedLine {
  const cells = Array.from(line.matchAll(CELL), (match) => ({
    label: match[1] ?? '',
    qualifier: match[2] ?? '',
    written: match[3] ?? '',
    quote: line.slice(0, spanOf(match).end),
  }));
  const valueOf = (wanted: string): string | undefined => cells.find(({ label }) => label === wanted)?.written;
  return {
    model: valueOf('Model') ?? '',
    id: valueOf('id'),
    maker: valueOf('maker'),
    family: valueOf('family'),
    updated: valueOf('updated'),
    cells,
  };
}

/** Picks out the few lines that have `updated`, without parsing the rest. */
export const isDatedLine = (line: string): boolean => line.includes(`${CELL_DIVIDER}updated: `);

/** Stands for a part of the file that could not be read. */
export const unreadLine = (path: string): string => UNREAD_MARK + cleanLine(path, MAX_CELL);
export const isUnreadLine = (line: string): boolean => line.startsWith(UNREAD_MARK);
export const withoutUnreadMark = (line: string): string => line.replace(UNREAD_MARK, '');

export const joinLines = (lines: string[]): string => uniq(lines).join('\n\n');
export const linesOf = (text: string): string[] => text.split('\n').filter(Boolean);
