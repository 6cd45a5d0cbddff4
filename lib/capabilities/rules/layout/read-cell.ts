import { numbersIn } from '@/lib/text/numbers';
import { type Claim, FIELDS, type Field, MAX_LENGTHS } from '../../fields';
import { parseValue } from '../../parse-value';
import { isPlausible } from '../values/counts';
import { licensesIn } from '../values/licenses';
import { modalitiesIn } from '../values/modalities';
import { pricePairIn, pricesIn, rateFactor, tierIn } from '../values/prices';
import { labelOf } from './labels';
import type { ArticleLine } from './passages';

type CellValue = Pick<Claim, 'field' | 'value'> & { qualifier?: string };

const HAS_RATE = /\bper\b|\//;
/** Anything longer is a remark, not a value. */
const MAX_WORDS = 8;
/** A label of up to six words, and its value. */
const ENTRY = /^\W{0,4}((?:[^: ]{1,30} ){0,5}[^: ]{1,30}): (.+)/;

/** The first number is the value. What follows it is a gloss: "128K (1M with YaRN)", "30B total, 3B active". */
function readCount(field: Field, label: string, cell: string): CellValue[] {
  const [first] = numbersIn(cell.replace(/(?<=\d) (?=[KMBT]\b)/g, ''));
  if (!first || first.unit || !/^(?:full |up to |about |~|≈)?$/i.test(cell.slice(0, first.start))) return [];
  if (/^(?: activ|[-–~/,] ?[\d.]+[BM](?! activ)| (?:to|and) \d)/i.test(cell.slice(first.end)) && !/activ/i.test(label))
    return [];
  return isPlausible(field, first.value) ? [{ field, value: String(first.value) }] : [];
}

/** A bare "Input" or "Output" may head a price, a limit or a list of modalities. */
function readSide(field: Field, label: string, cell: string): CellValue[] {
  const isInput = field === 'input_price';
  const [price] = pricesIn(cell, { bare: /\$|USD/.test(label) });
  if (price) {
    const value = `$${Number((price.value * (HAS_RATE.test(cell) ? 1 : rateFactor(label))).toPrecision(12))}`;
    return [{ field, value, qualifier: tierIn(label) }];
  }
  if (/^free$/i.test(cell)) return [{ field, value: cell, qualifier: tierIn(label) }];
  if (modalitiesIn(cell).length > 0) return readValue(isInput ? 'input_modalities' : 'output_modalities', cell);
  return /pric|cost|[$€£¥]/i.test(label)
    ? []
    : readCount(isInput ? 'context_window' : 'max_output_tokens', label, cell);
}

function readPair(label: string, cell: string): CellValue[] {
  return (pricePairIn(cell) ?? []).map(({ value }, place) => ({
    field: place === 0 ? 'input_price' : 'output_price',
    value: `$${value}`,
    qualifier: tierIn(label),
  }));
}

function readValue(field: Field, cell: string): CellValue[] {
  const value = field === 'license' ? (licensesIn(cell)[0]?.id ?? cell) : cell;
  return value.split(' ').length <= MAX_WORDS && parseValue(field, value) !== null ? [{ field, value }] : [];
}

/** What a labelled value states, be it a table's cell or an entry in a spec list. */
export function readCell(label: string, cell: string): CellValue[] {
  const field = labelOf(label);
  if (!field) return [];
  if (field === 'prices') return readPair(label, cell);
  if (FIELDS[field].kind === 'count') return readCount(field, label, cell);
  if (FIELDS[field].kind === 'price') return readSide(field, label, cell);
  if (field !== 'benchmark') return readValue(field, cell);
  // Words before the number make it a remark on the benchmark, not a score.
  return /^\W*\d/.test(cell) ? readValue(field, cell).map((score) => ({ ...score, qualifier: label })) : [];
}

/** An entry in a spec list, such as "Context length: 32K", is a table's row in all but its marks. */
export function readEntry({ text, quote }: ArticleLine, models: string[]): Claim[] {
  const [, label = '', cell = ''] = ENTRY.exec(text) ?? [];
  return readCell(label, cell).flatMap(({ field, value, qualifier = '' }) =>
    models.map((model) => ({ model, field, value, qualifier, quote: quote.slice(0, MAX_LENGTHS.quote) })),
  );
}
