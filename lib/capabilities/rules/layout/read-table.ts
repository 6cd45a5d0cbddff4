import { candidatesIn } from '@/lib/entities/candidates';
import { NOT_A_MODEL } from '@/lib/text/names/name-words';
import { RESELLER } from '@/lib/sources/resellers';
import { type Claim, FIELDS, MAX_LENGTHS } from '../../fields';
import { rateFactor, tierIn } from '../values/prices';
import { labelOf } from './labels';
import type { ArticleLine } from './passages';
import { readCell } from './read-cell';

const MODEL_COLUMN = /^(?:(?:base |API )?models?(?: ?(?:name|id|variant|string)s?)?|name|variant|checkpoint)$/i;
const SELLER_COLUMN = /^(?:provider|platform|vendor|host)s?$/i;
const VALUE_COLUMN = /^(?:|values?|details?|spec\w*|description|setting|config\w*|pric\w*.*|costs?.*|rate.*)$/i;
const IS_RESELLER = new RegExp(`^(?:${RESELLER})$`, 'i');
/** No quote has room for more. */
const MAX_ROWS_QUOTED = 20;
const A_NAME = /^(?=.*[a-z])[\w.:@+-]+(?: [\w.+-]+){0,4}$/i;
const ONLY_A_SIZE = /^\d[\d.]{0,5}[BM]$/i;

const cellsOf = ({ text }: ArticleLine): string[] =>
  text
    .replace(/^\||\|$/g, '')
    .split('|')
    .map((cell) => cell.trim());

/** A cell's model, without the route before it ("host/lab/heron-2") or a remark after it. */
function modelIn(cell: string, topic: string[]): string | undefined {
  if (ONLY_A_SIZE.test(cell)) return topic[0] && `${topic[0]} ${cell}`;
  const [routed = ''] = cell.split(/ ?[(,[]/, 1);
  const name = routed.replace(/^.*\S\/|^[^\p{L}\d]{1,6}/u, '').replace(/[^\w+]{1,6}$/, '');
  const isName = A_NAME.test(name) && !NOT_A_MODEL.test(name) && !labelOf(name)?.endsWith('price');
  return isName ? name : undefined;
}

function claimsOf(models: string[], label: string, cell: string, quote: string, priceQualifier?: string): Claim[] {
  return readCell(label, cell).flatMap(({ field, value, qualifier }) => {
    const fallback = FIELDS[field].kind === 'price' ? priceQualifier : '';
    return models.map((model) => ({ model, field, value, quote, qualifier: qualifier || fallback || '' }));
  });
}

/** A price per thousand tokens only follows from a quote that takes in the header. */
function quoteFor(label: string, rows: ArticleLine[], index: number): string {
  const needsHeader = index <= MAX_ROWS_QUOTED && rateFactor(label) !== 1;
  const lines = rows.slice(needsHeader ? 0 : index, index + 1);
  return lines
    .map(({ quote }) => quote)
    .join('\n')
    .slice(0, MAX_LENGTHS.quote);
}

function readModelPerRow(rows: ArticleLine[], header: string[], topic: string[]): Claim[] {
  const named = header.findIndex((label) => MODEL_COLUMN.test(label));
  const seller = header.findIndex((label) => SELLER_COLUMN.test(label));
  return rows.slice(1).flatMap((row, index) => {
    const cells = cellsOf(row);
    const cell = cells[Math.max(0, named)] ?? '';
    const isModel = named >= 0 || (/\d/.test(cell) && candidatesIn(cell).length > 0);
    const model = isModel ? modelIn(cell, topic) : undefined;
    const models = model ? [model] : rows.length === 2 && labelOf(header[0] ?? '') ? topic : [];
    const host = cells[seller] ?? '';
    const qualifier = tierIn(/\(.*/.exec(cell)?.[0] ?? '') ?? (IS_RESELLER.test(host) ? host : '');
    if (cells.length !== header.length) return [];
    return header.flatMap((label, column) =>
      claimsOf(models, label, cells[column] ?? '', quoteFor(label, rows, index + 1), qualifier),
    );
  });
}

function readFieldPerRow(rows: ArticleLine[], header: string[], topic: string[]): Claim[] {
  // A table of two columns often has no header, so its first row may be a value already.
  const owners = header.map((cell) => {
    if (header.length === 2 && (VALUE_COLUMN.test(cell) || labelOf(header[0] ?? ''))) return topic;
    const model = VALUE_COLUMN.test(cell) ? undefined : modelIn(cell, topic);
    return model && /\d|-|[a-z] ?[A-Z]/.test(model) && candidatesIn(model).length > 0
      ? [model]
      : header.length === 2
        ? topic
        : [];
  });
  return rows.flatMap((row) => {
    const [label = '', ...cells] = cellsOf(row);
    if (cells.length + 1 !== header.length) return [];
    const quote = row.quote.slice(0, MAX_LENGTHS.quote);
    return cells.flatMap((cell, column) => claimsOf(owners[column + 1] ?? [], label, cell, quote));
  });
}

/** A table has either a model in each row, or a field in each row and a model in each column. */
export function readTable(rows: ArticleLine[], topic: string[]): Claim[] {
  const header = rows[0] ? cellsOf(rows[0]) : [];
  const byRow = header.slice(1).some(labelOf) ? readModelPerRow(rows, header, topic) : [];
  return byRow.length > 0 ? byRow : readFieldPerRow(rows, header, topic);
}
