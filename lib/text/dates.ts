import { MONTH, monthNumber } from './months';

export interface FoundDate {
  /** To the month or the day. */
  iso: string;
  start: number;
  end: number;
}

const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th)?`;
const YEAR = String.raw`((?:19|20)\d\d)`;
const DATE = new RegExp(
  String.raw`\b(?:${YEAR}[-/](\d{1,2})(?:[-/](\d{1,2}))?|(?:${DAY} (?:of )?)?(${MONTH})\.?(?: ${DAY})?,? (?:of )?${YEAR})(?!\d)`,
  'gi',
);

/** The dates in a text that give at least a month and a year. "03/04/2025" is left out, since it reads two ways. */
export function datesIn(text: string): FoundDate[] {
  return Array.from(text.matchAll(DATE)).flatMap((match) => {
    const [written, isoYear, isoMonth, isoDay, dayBefore, monthName = '', dayAfter, spelledYear] = match;
    const month = Number(isoMonth ?? monthNumber(monthName));
    const day = isoDay ?? dayBefore ?? dayAfter;
    const date = new Date(Date.UTC(Number(isoYear ?? spelledYear), month - 1, Number(day ?? 1)));
    if (date.getUTCMonth() !== month - 1) return [];
    return { iso: date.toISOString().slice(0, day ? 10 : 7), start: match.index, end: match.index + written.length };
  });
}

const DAY_OF_MONTH = new RegExp(String.raw`\b(?:${DAY} (?:of )?(${MONTH})\b|(${MONTH})\.? ${DAY}\b)`, 'g');

/** As `datesIn`, and also "5 March", which is taken to be in `year`. */
export function datesAround(text: string, year: number): FoundDate[] {
  const whole = datesIn(text);
  const yearless = Array.from(text.matchAll(DAY_OF_MONTH)).flatMap(({ 0: written, index: start }) => {
    const end = start + written.length;
    if (whole.some((date) => date.start < end && date.end > start)) return [];
    return datesIn(`${written} ${year}`).map(({ iso }) => ({ iso, start, end }));
  });
  return [...whole, ...yearless].sort((a, b) => a.start - b.start);
}
