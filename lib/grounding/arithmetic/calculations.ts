// Every result that a figure could stand for. The figure's unit and the sentence's words choose the operations.
import { sumBy } from 'es-toolkit';
import type { Amount } from '@/lib/text/amounts';
import { pattern } from '@/lib/text/patterns';
import type { Operand } from './operands';

export interface Calculation {
  result: number;
  operands: Operand[];
  /** The left side of the working: "$300 million + $150 million". */
  formula: string;
  /** The same in words, ending in the given result, for the entailment model to read as true. */
  inWords(result: string): string;
}

const SPEAKS_OF_SUM = pattern`\b(?:total\w*|combined?|together|altogether|in all|between them|sum|overall|aggregate|
  collective\w*|cumulative\w*|jointly|(?:add|come|came|amount)\w* (?:up )?to)\b`;
const SPEAKS_OF_DIFFERENCE = pattern`\b(?:than|more|less|fewer|higher|lower|cheaper|up|down|by|gap|difference|apart|
  above|below|ahead|behind|short|extra|increase|decrease|rise|rose|grew|fall|fell|drop|cut|remain\w*|points?)\b`;

/** Every subset of more figures than this would give some sum for nearly any figure. */
const MOST_TO_CHOOSE_FROM = 8;

const OPERATION_WORDS = new RegExp(`${SPEAKS_OF_SUM.source}|${SPEAKS_OF_DIFFERENCE.source}`, 'gi');

export const withoutOperationWords = (text: string): string => text.replace(OPERATION_WORDS, ' ');

const listOf = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

function sumOf(operands: Operand[]): Calculation {
  const terms = operands.map(({ amount }) => amount.written);
  return {
    result: sumBy(operands, ({ amount }) => amount.value),
    operands,
    formula: terms.join(' + '),
    inWords: (result) => `Together, ${listOf(terms)} make a total of ${result}.`,
  };
}

function ofPair(figure: Amount, words: string, operands: [Operand, Operand]): Calculation[] {
  const { value: a, written: first, unit } = operands[0].amount;
  const { value: b, written: second } = operands[1].amount;
  const calculation = (result: number, formula: string, inWords: Calculation['inWords']): Calculation[] => [
    { result, operands, formula, inWords },
  ];
  if (figure.unit === 'x')
    return calculation(
      a / b,
      `${first} ÷ ${second}`,
      (result) => `${first} is ${result} ${a > b ? 'as much as' : 'of'} ${second}.`,
    );

  const compares = SPEAKS_OF_DIFFERENCE.test(words);
  const isPercent = figure.unit === '%';
  const isInPoints = unit === '%' && !figure.unit && /\bpoints?\b/.test(words);
  const difference = calculation(
    a - b,
    `${first} − ${second}`,
    (result) => `${first} is ${result}${isInPoints ? ' points' : ''} more than ${second}, a difference of ${result}.`,
  );
  const share = calculation((100 * a) / b, `${first} ÷ ${second}`, (result) => `${first} is ${result} of ${second}.`);
  const change = calculation(
    (100 * Math.abs(a - b)) / b,
    `(${a > b ? `${first} − ${second}` : `${second} − ${first}`}) ÷ ${second}`,
    (result) => `${first} is ${result} ${a > b ? 'more' : 'less'} than ${second}.`,
  );
  return [
    ...(compares && a > b && !isPercent && (unit === figure.unit || isInPoints) ? difference : []),
    ...(isPercent && a < b ? share : []),
    ...(isPercent && compares ? change : []),
  ];
}

function subsetsOf([first, ...rest]: Operand[]): Operand[][] {
  return first ? subsetsOf(rest).flatMap((subset) => [[first, ...subset], subset]) : [[]];
}

/** The total of a whole set. `words` is the sentence without the figure. */
export function totalOf(figure: Amount, words: string, operands: Operand[]): Calculation[] {
  const alike = operands.filter(({ amount }) => amount.unit === figure.unit);
  return SPEAKS_OF_SUM.test(words) && alike.length > 1 ? [sumOf(alike)] : [];
}

/** All that one operation makes of any of these figures. */
export function calculationsAmong(figure: Amount, words: string, pool: Operand[]): Calculation[] {
  const alike = pool.filter(({ amount }) => amount.unit === figure.unit).slice(0, MOST_TO_CHOOSE_FROM);
  const pairs = pool.flatMap((first) =>
    pool
      .filter((second) => second !== first && second.amount.unit === first.amount.unit)
      .flatMap((second) => ofPair(figure, words, [first, second])),
  );
  return [...pairs, ...subsetsOf(alike).flatMap((subset) => totalOf(figure, words, subset))];
}

/** How many owners a set of figures has, where each has its own: the rows of a table. */
export function countOf(figure: Amount, operands: Operand[]): Calculation[] {
  const owners = new Set(operands.flatMap(({ sentence }) => sentence.names[0]?.name ?? []));
  if (figure.unit || owners.size < 2 || owners.size !== operands.length) return [];
  const listed = listOf([...owners]);
  return [
    {
      result: owners.size,
      operands,
      formula: `count of ${listed}`,
      inWords: (result) => `${listed} are ${result} in all.`,
    },
  ];
}
