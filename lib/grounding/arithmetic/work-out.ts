import { uniqBy } from 'es-toolkit';
import type { Amount } from '@/lib/text/amounts';
import type { Comparison } from '../comparison';
import type { ParsedSentence } from '../parse-sentence';
import { type Calculation, calculationsAmong, countOf, totalOf } from './calculations';
import { rangeOf, wordsAround } from './figures';
import { findOperands, mixesOwners } from './operands';

export interface Working extends Calculation {
  figure: Amount;
  /** For the reader: "$300 million + $150 million = $450 million". */
  shown: string;
}

/** The search stops widening once a figure as round as this one would match some other result this often. */
const MOST_CHANCE = 0.1;
/** Sums of decimals are not exact in binary. */
const SLACK = 1e-9;
/** Pairs grow with the square of the figures, and a passage may be a table of hundreds. */
const LARGEST_POOL = 24;

/** Of the figures within one power of ten around this one, the share that the other results would pass. */
function chanceOfMatch(value: number, [least, most]: [number, number], tried: Calculation[]): number {
  const nearby = tried.filter(({ result }) => Math.abs(Math.log10(result / value)) <= 0.5);
  return (uniqBy(nearby, ({ result }) => result).length - 1) * Math.log10(most / least);
}

function show({ formula, result }: Calculation, { value, unit, written }: Amount): string {
  const isExact = Math.abs(result - value) <= value * SLACK;
  const rounded = Number(result.toPrecision(3));
  if (unit === 'x' || unit === '%')
    return `${formula} ${Math.abs(rounded - result) <= result * SLACK ? '=' : '≈'} ${rounded}${unit === '%' ? '%' : ''}`;
  return `${formula} ${isExact ? '=' : '≈'} ${written}`;
}

/** How one operation on supported figures gives this one within its rounding. Null if none does, or if luck could. */
export function workOut(figure: Amount, comparison: Comparison, stated: readonly ParsedSentence[]): Working | null {
  const { pools, columns } = findOperands(comparison, stated);
  const words = wordsAround(figure, comparison.claim);
  const range = rangeOf(figure, comparison.claim);
  const fits = ({ result }: Calculation): boolean =>
    result >= range[0] * (1 - SLACK) && result <= range[1] * (1 + SLACK);
  const amongPools = pools.map((pool) => calculationsAmong(figure, words, pool.slice(0, LARGEST_POOL)));
  const usesOwnFigure = ({ operands }: Calculation): boolean => operands.some((operand) => pools[0]?.includes(operand));
  const searches = [
    ...amongPools.map((calculations) => calculations.filter(usesOwnFigure)),
    columns.flatMap((column) => [...totalOf(figure, words, column), ...countOf(figure, column)]),
    ...amongPools,
  ];
  const tried: Calculation[] = [];
  for (const search of searches) {
    tried.push(...search.filter(({ operands }) => !mixesOwners(operands, comparison)));
    const found = tried.find(fits);
    if (found)
      return chanceOfMatch(figure.value, range, tried) <= MOST_CHANCE
        ? { ...found, figure, shown: show(found, figure) }
        : null;
  }
  return null;
}
