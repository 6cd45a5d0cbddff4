import type { Amount } from '@/lib/text/amounts';
import { patternWith } from '@/lib/text/patterns';
import type { ParsedSentence } from '../parse-sentence';

const MULTIPLES = { twice: 2, doubl: 2, tripl: 3, trebl: 3, quadrupl: 4, quintupl: 5 };
const PARTS = { hal: 2, third: 3, quarter: 4, fifth: 5, sixth: 6, eighth: 8, tenth: 10 };
const NUMERATORS = { two: 2, three: 3, four: 4 };
const RATIO_WORDS = patternWith('gi')`\b(?:twice(?= (?:as|the|that|its|their|what)\b| \w+['’]s)|
  (?:doubl|tripl|trebl|quadrupl|quintupl)(?:e[ds]?|ing)\b(?!-| down| as\b)|halv(?:e[ds]?|ing)\b|
  (?<!(?:first|second|latter|the|a) )half(?= (?:of|as|the|that|its|their|what)\b| \w+['’]s)|
  (?:a|one|two|three|four)[ -](?:third|quarter|fifth|sixth|eighth|tenth)s?(?= of\b(?! a )))`;

const valueFor = (values: Record<string, number>, words: string): number | undefined =>
  Object.entries(values).find(([stem]) => words.includes(stem))?.[1];

/** "Doubled", "half of" and "two thirds of", each as a multiple. */
export function ratiosInWords(text: string): Amount[] {
  return Array.from(text.matchAll(RATIO_WORDS), ({ 0: written, index: start }) => {
    const words = written.toLowerCase();
    const value = valueFor(MULTIPLES, words) ?? (valueFor(NUMERATORS, words) ?? 1) / (valueFor(PARTS, words) ?? 1);
    return { value, start, end: start + written.length, unit: 'x', written, rounded: false };
  });
}

const ABOVE = /\b(?:over|above|more than|at least|upwards of) $/i;
const BELOW = /\b(?:nearly|almost|under|below|(?:less|fewer) than) $/i;
const ABOUT = /(?:\b(?:about|around|roughly|approximately|some|close to) |~)$/i;

/** How far a result may be from a figure, as a share of it, however few digits the figure has. */
const MOST_ERROR = { plain: 0.05, about: 0.1, above: 0.25 };

/** What one in the last digit is worth. A round figure's closing zeros are no digits. */
function stepOf({ value, written }: Amount, isRound: boolean): number {
  const [, whole, decimals = ''] = /(\d+)(?:\.(\d+))?/.exec(written.replaceAll(',', '')) ?? [];
  if (!whole) return value < 1 ? value : 10 ** Math.floor(Math.log10(value));
  const scale = value / Number(`${whole}.${decimals}`);
  const zeros = isRound && !decimals ? whole.length - whole.replace(/0+$/, '').length : 0;
  return scale * 10 ** (zeros - decimals.length);
}

/** The results that a figure is a fair rounding of, given the words before it. */
export function rangeOf(figure: Amount, { text }: ParsedSentence): [least: number, most: number] {
  const before = text.slice(0, figure.start);
  const { value } = figure;
  const roundStep = stepOf(figure, true);
  if (ABOVE.test(before)) return [value, value + Math.min(roundStep, value * MOST_ERROR.above)];
  if (BELOW.test(before)) return [value - Math.min(roundStep, value * MOST_ERROR.about), value];
  const error = ABOUT.test(before)
    ? Math.min(roundStep / 2, value * MOST_ERROR.about)
    : Math.min(stepOf(figure, false) / 2, value * MOST_ERROR.plain);
  return [value - error, value + error];
}

/** The sentence without the figure and the words that round it, whose "more than" compares nothing. */
export function wordsAround({ start, end }: Amount, { text }: ParsedSentence): string {
  return text.slice(0, start).replace(ABOVE, '').replace(BELOW, '') + text.slice(end);
}
