// A small grammar for what the table holds exactly: its fields, their orders and their bounds.
import { type Field, FIELD_NAMES } from '@/lib/capabilities/fields';
import type { TableQuery } from '@/lib/capabilities/table';
import { isoDay } from '@/lib/core/time';
import { numbersIn } from '@/lib/text/numbers';
import { around } from '@/lib/text/patterns';
import { termsOf } from '@/lib/text/terms';
import type { Period } from '@/lib/text/periods';
import type { Named } from '@/lib/entities/find-mentions';
import { subjectOf } from './form-of-question';

const PRICE = /\b(?:pric\w+|costs?|cheap\w*|expensive)\b/i;
const FIELD_WORDS: Partial<Record<Field, RegExp>> = {
  context_window: /\bcontext\b/i,
  max_output_tokens: /\b(?:max\w* output|output (?:limit|length))/i,
  input_price: PRICE,
  output_price: PRICE,
  parameters: /\bparam(?:eter)?s?\b/i,
  license: /\blicen[cs]/i,
  open_weights: /\bopen(?:[- ](?:weights?|source)| models?)/i,
  knowledge_cutoff: /\bcut-?off\b/i,
  release_date: /\brelease date/i,
  input_modalities: /\b(?:modalit|multimodal)/i,
  tool_use: /\b(?:tool (?:use|calling)|function calling)/i,
};

const ORDERS: [RegExp, Field, 'asc' | 'desc'][] = [
  [/\b(?:cheapest|least expensive|lowest price)/i, 'input_price', 'asc'],
  [/\b(?:most expensive|highest price)/i, 'input_price', 'desc'],
  [/\b(?:longest|largest|biggest|most) context/i, 'context_window', 'desc'],
  [/\b(?:largest|biggest) (?:\S+ )?models?\b|\bmost parameters/i, 'parameters', 'desc'],
  [/\bsmallest (?:\S+ )?models?\b|\bfewest parameters/i, 'parameters', 'asc'],
];
const CEILING = /\b(?:under|below|at most|(?:less|cheaper|fewer) than|up to)/i;
const AT_MOST = new RegExp(`${CEILING.source} (?:an? )?$`, 'i');

/** The index leaves these out as common words, but each changes which rows are meant. */
const TURNS_THE_SENSE = /\b(?:no[rt]?|non|but|other|or|same|after|before|between|against)\b|n['’]t\b/i;
/** They say nothing beyond the filter that they stand in. */
const PLAIN_WORDS = 'model LLM AI list show least per million token window release available right';

export interface TableQuestion {
  query: TableQuery;
  /** Every word that matters went into the query, so its rows are the answer. */
  isUnderstood: boolean;
}

/** The terms of a question that none of these patterns and words accounts for. */
function termsLeftOver(topic: string, patterns: RegExp[], words: string[]): string[] {
  const rest = patterns.reduce(
    (text, pattern) => text.replace(new RegExp(`(?:${pattern.source})\\w*`, 'gi'), ' '),
    topic,
  );
  const known = termsOf([PLAIN_WORDS, ...words].join(' '));
  return subjectOf(rest).filter((term) => !known.includes(term) && !/^\d/.test(term));
}

export const fieldsIn = (question: string): Field[] =>
  FIELD_NAMES.filter((field) => FIELD_WORDS[field]?.test(question));

/** "The cheapest open model with 200k of context" as a view of the table. Null for any other question, or a bound that the table can't apply. */
export function tableQueryOf({
  topic,
  period,
  entities,
}: {
  topic: string;
  period: Period | null;
  entities: Named[];
}): TableQuestion | null {
  if (!/\b(?:models?|LLMs?)\b/i.test(topic) || entities.some(({ kind }) => kind === 'model')) return null;
  const fields = fieldsIn(topic);
  const numbers = numbersIn(
    topic.replace(/\ba million\b/i, '1 million').replace(/\b(?:per|\/) ?(?:1 ?)?(?:million|M)\b/i, ''),
  );
  const isCeiling = (number: (typeof numbers)[number]): boolean => AT_MOST.test(around(topic, number).before);
  const price = numbers.find((number) => number.unit === 'USD' && isCeiling(number));
  const context = /\b(?:context|tokens)\b/i.test(topic)
    ? numbers.find((number) => number.unit !== 'USD' && number.value >= 1000 && !isCeiling(number))
    : undefined;
  if (numbers.some((number) => number !== price && number !== context)) return null;
  const [orderWords, sort, order] = ORDERS.find(([words]) => words.test(topic)) ?? [];
  const isOpen = fields.includes('open_weights');
  if (!sort && !price && !context && !(isOpen && period)) return null;
  const query: TableQuery = {
    q: '',
    sort: sort ?? (price ? 'input_price' : context ? 'context_window' : 'release_date'),
    order: order ?? (price ? 'asc' : 'desc'),
    context: context?.value,
    price: price?.value,
    open: isOpen ? 'yes' : undefined,
    lab: entities[0]?.id,
    releasedFrom: period?.from && isoDay(period.from),
    releasedBefore: period?.to && isoDay(period.to),
  };
  const patterns = [
    orderWords,
    isOpen && FIELD_WORDS.open_weights,
    context && FIELD_WORDS.context_window,
    price && CEILING,
    query.sort === 'input_price' && /\binput\b|\bpric|\bcost/,
  ].filter((pattern) => pattern instanceof RegExp);
  const lab = entities[0] ? topic.slice(entities[0].start, entities[0].end) : '';
  const isUnderstood = !TURNS_THE_SENSE.test(topic) && termsLeftOver(topic, patterns, [lab]).length === 0;
  return { query, isUnderstood };
}
