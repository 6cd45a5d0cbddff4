import { type Span, spanOf } from '@/lib/text/patterns';
import { nameKey } from './name-key';
import { VARIANT } from './name-words';

export interface KeyedSpan extends Span {
  key: string;
}

/** An edition may stand in brackets, as in "FLUX.2 [klein]". The words of a Markdown link are no edition. */
const WORD = /(?<=\d )\[\p{Ll}+\](?![([:])|[\p{L}\d]+(?:\.[\p{L}\d]+)*\+?/gu;
const JOINS = /^[ \u00a0_:\u2010-\u2013-]$/;
const MOST_WORDS = 7;
const IN_A_NAME = /[\p{Lu}\d[]|^(?:mini|nano|pro|turbo)$/u;

const GOES_ON = new RegExp(
  String.raw`^(?:[\p{sc=Latin}\d+]|\.\d|[_\u2010\u2011-](?!based|powered|class|level|like|style|series|era)[\p{sc=Latin}\d]` +
    String.raw`| (?:${VARIANT}|mini|nano)(?![\w-])| \d+(?:\.\d+)?B\b(?![ -](?:param|total|active)))`,
  'u',
);
const VERSION_FOLLOWS = /^ \d{1,2}(?:\.\d{1,2})?(?![\w%-]|[.,]\d| (?:[mb]illion|per|times|days|weeks|months|years))/;

/** Whether a model's name is, in this place, only the start of another's: GPT-4 in "GPT-4o" or "GPT-4 Turbo". */
function nameGoesOn(key: string, after: string): boolean {
  return GOES_ON.test(after) || (!/\d/.test(key) && VERSION_FOLLOWS.test(after));
}

/** Whether a model's name is whole here: neither the start of a longer one, nor the end of a hyphenated one. */
export function standsWhole(text: string, { start, end, key }: KeyedSpan): boolean {
  const isTail = /[\p{L}\d]-$/u.test(text.slice(Math.max(0, start - 2), start));
  return !isTail && !nameGoesOn(key, text.slice(end, end + 24));
}

/** Each run of words that could be a name, longest first. It is these that are looked up, so the list of names can be any size. */
export function possibleNames(text: string, anyCase: boolean): KeyedSpan[] {
  const words = Array.from(text.matchAll(WORD), spanOf);
  const fits = (at: number): boolean => {
    const { start, end } = words[at] as Span;
    return anyCase || IN_A_NAME.test(text.slice(start, end)) || text[start - 1] === '-' || text[end] === '-';
  };
  return words.flatMap(({ start }, first) => {
    const runs = [];
    for (let last = first; last < Math.min(words.length, first + MOST_WORDS) && fits(last); last += 1) {
      const word = words[last] as Span;
      if (last > first && !JOINS.test(text.slice(words[last - 1]?.end, word.start))) break;
      const written = text.slice(start, word.end);
      if (/^\p{L}/u.test(written) && (anyCase || /[\p{Lu}\d]/u.test(written)))
        runs.unshift({ start, end: word.end, key: nameKey(written) });
    }
    return runs;
  });
}
