import { type FoundNumber, numbersIn } from './numbers';
import { termsOf } from './terms';

/** A number that counts something, as against one that is part of a name. Its `unit` may also be a measure. */
export interface Amount extends FoundNumber {
  written: string;
  /** It follows "about", "over" or the like. */
  rounded: boolean;
}

// What numbers are counted in, each with its spellings.
const MEASURES = new Map(
  `ms,millisecond second,sec minute,min hour,hourly day,daily week,weekly month,monthly year,annual,annually,yearly
  kb,kilobyte mb,megabyte gb,gigabyte tb,terabyte pb,petabyte kw,kilowatt mw,megawatt gw,gigawatt
  token word character page parameter km,kilometre,kilometer mile`
    .split(/\s+/)
    .flatMap((spellings) => termsOf(spellings).map((stem) => [stem, spellings] as const)),
);
const ROUNDING = /(?:\b(?:about|around|roughly|approximately|nearly|almost|some|over|under|than)\s|~)$/i;

/** One label for all spellings of a measure ("MW", "megawatts"), or nothing if the term is not one. */
export function measureOf(term: string): string | undefined {
  return MEASURES.get(term);
}

/** Money, a percentage or a multiple: a unit that cannot be left unsaid. */
const isMarked = (unit = ''): boolean => /^[A-Z%]|^x$/.test(unit);

export function amountsIn(text: string): Amount[] {
  return numbersIn(text).flatMap((number) => {
    const written = text.slice(number.start, number.end);
    // "One" is more often an article than a count.
    if (/^one$/i.test(written)) return [];
    const [next = ''] = termsOf(/^[ -]?\p{L}*/u.exec(text.slice(number.end, number.end + 20))?.[0] ?? '');
    const rounded = ROUNDING.test(text.slice(Math.max(0, number.start - 16), number.start));
    return { ...number, unit: number.unit ?? measureOf(next), written, rounded };
  });
}

/** A bare number may stand for one with a measure, but not for money or a percentage. */
export function isLikeAmount(claimed: Amount, found: Amount): boolean {
  return claimed.unit === found.unit || (!(claimed.unit && found.unit) && !isMarked(claimed.unit));
}

export function isSameAmount(claimed: Amount, found: Amount): boolean {
  const [{ value }, { value: actual }] = [claimed, found];
  if (!isLikeAmount(claimed, found)) return false;
  // Context windows are often powers of two, and "128K" is how 131,072 is said.
  if (value === actual || (/\dk$/i.test(claimed.written) && value * 1.024 === actual)) return true;
  const digits =
    String(value)
      .replace('.', '')
      .replace(/^0+|0+$/g, '').length || 1;
  return claimed.rounded && Number(actual.toPrecision(digits)) === value && Math.abs(value - actual) < actual / 10;
}
