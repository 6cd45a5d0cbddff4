import { numbersIn, type FoundNumber } from '@/lib/text/numbers';
import type { Field } from '../../fields';

const BEFORE_A_BARE_SCALE =
  /(?:\b(?:the|its|their|this|same|full|new|first|with)|\w['’]s) (?=(?:[mb]|tr)illion[ -](?:token|param))/gi;

/** As `numbersIn`, but "its million-token window" has a number too, as if it read "a million". Offsets are kept. */
export function countsIn(text: string): FoundNumber[] {
  return numbersIn(text.replace(BEFORE_A_BARE_SCALE, (word) => 'a '.padStart(word.length)));
}

/** Outside these, a number counts something else: training data, users, layers. */
const RANGES: Partial<Record<Field, [number, number]>> = {
  context_window: [512, 1e8],
  max_output_tokens: [256, 2e6],
  parameters: [1e6, 2e13],
};

export function isPlausible(field: Field, value: number): boolean {
  const [least, most] = RANGES[field] ?? [0, Infinity];
  return value >= least && value <= most;
}
