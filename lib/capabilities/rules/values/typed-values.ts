// What kind of value a number, a date or a name is. Whose it is, and whether the sentence asserts it, is not decided here.
import { RESELLER } from '@/lib/sources/resellers';
import { datesIn } from '@/lib/text/dates';
import { BENCHMARK } from '@/lib/text/names/name-words';
import { around, type Span, spanOf } from '@/lib/text/patterns';
import type { Field } from '../../fields';
import { labelOf } from '../layout/labels';
import { statedBoolean } from './booleans';
import { countsIn, isPlausible } from './counts';
import { licensesIn } from './licenses';
import { hasRate, pricePairIn, pricesIn, tierIn } from './prices';

export interface TypedValue extends Span {
  field: Field;
  value: string;
  qualifier: string;
  /** As the sentence has it: the entailment model does not know that "256K" is "256,000". */
  written: string;
  /** Only its unit suggests the field, as with a bare number of tokens. */
  isGuess?: boolean;
}

const CLAUSE_END = /[,;()]| (?:and|but|while|with) /;
/** A label that follows a value is this near, as in "$3 per million input tokens". */
const WORDS_AFTER = 4;
const ENDS_A_RATE_OR_NAME = /(?:\bper |\/|\w-)$/;
const A_SPEED = /^tokens?(?: per | ?\/)/i;
const SOLD_BY = new RegExp(String.raw`\b(?:${RESELLER})\b`);
const SCORE = new RegExp(
  String.raw`(?<![\w.@+-])(\d{1,3}(?:\.\d+)?)%? on (?:the )?((?:${BENCHMARK})(?:[ -](?:[A-Z]\w*|\d+(?:\.\d)?))*)`,
  'g',
);
const NAMED_LICENSE = /(?<=\bunder (?:the |an? )?)(?:[A-Z][\w.-]{0,24} (?:\d[\d.]{0,4} )?){1,5}Licen[sc]e\b/g;

function typed(text: string, { start, end }: Span, field: Field, value: string, qualifier = ''): TypedValue {
  return { field, value, qualifier, start, end, written: text.slice(start, end) };
}

/** The words of a value's clause, up to the values on either side of it. */
function wordsBy(text: string, span: Span, all: Span[]): { before: string; after: string } {
  const place = all.indexOf(span);
  const before = text.slice(all[place - 1]?.end ?? 0, span.start).split(CLAUSE_END);
  const [after = ''] = text.slice(span.end, all[place + 1]?.start).split(CLAUSE_END, 1);
  return { before: before.at(-1) ?? '', after: after.trim().split(' ').slice(0, WORDS_AFTER).join(' ') };
}

function countField(written: string, before: string, after: string): Field | undefined {
  // A mixture of experts has a second count, of the parameters that are active.
  if (/\bactiv/i.test(`${before} ${after}`)) return undefined;
  if (/^-?(?:total )?param/i.test(after)) return 'parameters';
  const label =
    labelOf(after) ??
    labelOf(
      before
        .split(' ')
        .slice(-WORDS_AFTER - 2)
        .join(' '),
    );
  if (label === 'context_window' || label === 'max_output_tokens') return label;
  if (/^-?tokens?\b/i.test(after)) return undefined;
  return label === 'parameters' || /\d[BT]$/.test(written) ? 'parameters' : undefined;
}

function countsOf(text: string, names: Span[]): TypedValue[] {
  const numbers = countsIn(text).filter(({ start }) => !names.some((name) => start >= name.start && start < name.end));
  return numbers.flatMap((number) => {
    const { before, after } = wordsBy(text, number, numbers);
    if (number.unit || ENDS_A_RATE_OR_NAME.test(before) || A_SPEED.test(after)) return [];
    const labelled = countField(text.slice(number.start, number.end), before, after);
    const field = labelled ?? (/^-?tokens?\b/i.test(after) ? 'context_window' : undefined);
    if (!field || !isPlausible(field, number.value)) return [];
    return { ...typed(text, number, field, String(number.value)), isGuess: !labelled };
  });
}

function pricesOf(text: string): TypedValue[] {
  if (!hasRate(text)) return [];
  const prices = pricesIn(text);
  const pair = pricePairIn(text) ?? [];
  return prices.flatMap((price, place) => {
    const { before, after } = wordsBy(text, price, prices);
    const side = /\b(in|out)put/i.exec(after) ?? /\b(in|out)put/i.exec(before);
    if (!side && place >= pair.length) return [];
    const isInput = place < pair.length ? place === 0 : side?.[1]?.toLowerCase() === 'in';
    const qualifier = tierIn(after) ?? tierIn(text.slice(0, price.start)) ?? SOLD_BY.exec(text)?.[0];
    return typed(text, price, isInput ? 'input_price' : 'output_price', `$${price.value}`, qualifier);
  });
}

function scoresOf(text: string): TypedValue[] {
  return Array.from(text.matchAll(SCORE), (match) => typed(text, spanOf(match), 'benchmark', match[1] ?? '', match[2]));
}

function licensesOf(text: string): TypedValue[] {
  const known = licensesIn(text).map((license) => typed(text, license, 'license', license.id));
  const named = Array.from(text.matchAll(NAMED_LICENSE), (match) => typed(text, spanOf(match), 'license', match[0]));
  return [...known, ...named.filter(({ value }) => licensesIn(value).length === 0)];
}

function datesOf(text: string): TypedValue[] {
  return datesIn(text).flatMap((date) => {
    const { before } = around(text, date);
    if (/\bcut-?off\b/i.test(before)) return typed(text, date, 'knowledge_cutoff', date.iso);
    return /\b(?:released|launched)\b/i.test(before) ? typed(text, date, 'release_date', date.iso) : [];
  });
}

/** The names by which a sentence brings up each yes-or-no field. */
const TRAITS: [Field, RegExp][] = [
  ['open_weights', /\bopen[- ]?(?:weight|sourc)|\bweights\b/i],
  ['reasoning', /\b(?:reasoning|thinking) model/i],
  ['tool_use', /\b(?:tool|function)[- ](?:use|call)/i],
];

function traitsOf(text: string): TypedValue[] {
  return TRAITS.flatMap(([field, name]) => {
    const match = name.exec(text);
    const answer = match && statedBoolean(field, text);
    return match && answer !== null ? typed(text, spanOf(match), field, answer ? 'yes' : 'no') : [];
  });
}

/** The values in a sentence. A number inside one of its `names`, as in "Heron 8B", is none. */
export function typedValuesIn(text: string, names: Span[]): TypedValue[] {
  return [
    countsOf(text, names),
    pricesOf(text),
    licensesOf(text),
    datesOf(text),
    traitsOf(text),
    scoresOf(text),
  ].flat();
}
