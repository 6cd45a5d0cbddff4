import { numbersIn, type FoundNumber } from '@/lib/text/numbers';

const BEFORE_A_BARE_SCALE =
  /(?:\b(?:the|its|their|this|same|full|new|first|with)|\w['’]s) (?=(?:[mb]|tr)illion[ -](?:token|param))/gi;

/** As `numbersIn`, but "its million-token window" has a number too, as if it read "a million". Offsets are kept. */
export function countsIn(text: string): FoundNumber[] {
  return numbersIn(text.replace(BEFORE_A_BARE_SCALE, (word) => 'a '.padStart(word.length)));
}
