import { en } from 'chrono-node';
import { DAY, HOUR, shift, startOfDay } from '@/lib/core/time';
import { MONTH, monthNumber } from './months';

export interface Period {
  from?: Date;
  /** Exclusive. */
  to?: Date;
}

export interface TimedQuestion {
  /** The question without its words of time, which would only mislead the search. */
  topic: string;
  period: Period | null;
  /** The period is a day, month or year of the calendar, which a fact may be about without having been published in it. */
  isOfCalendar: boolean;
  wantsLatest: boolean;
}

const NAMED_MONTH = `(${MONTH})\\b\\.?`;
const UNITS: Record<string, number> = {
  hour: HOUR,
  day: DAY,
  week: 7 * DAY,
  fortnight: 14 * DAY,
  month: 30 * DAY,
  year: 365 * DAY,
};
const COUNTS: Record<string, number> = {
  two: 2,
  'couple of': 2,
  three: 3,
  few: 4,
  four: 4,
  five: 5,
  six: 6,
  seven: 7,
  ten: 10,
  twelve: 12,
};
const LATEST =
  /\b(?:latest|newest|most recent(?:ly)?|recent(?:ly)?|lately|currently|right now|what['’]?s new|what is new)\b/gi;

const utc = (year: number, month = 0): Date => new Date(Date.UTC(year, month));
const wholeDay = (time: Date): Period => ({ from: startOfDay(time), to: shift(startOfDay(time), DAY) });

function monthNamed(name: string, year: string | undefined, now: Date): Period {
  const month = monthNumber(name) - 1;
  const inYear = year ? Number(year) : now.getUTCFullYear() - Number(month > now.getUTCMonth());
  return { from: utc(inYear, month), to: utc(inYear, month + 1) };
}

function dayNamed(text: string, now: Date): Period | null {
  const found = en.casual.parseDate(text, { instant: now, timezone: 0 });
  if (!found) return null;
  // News is about the past, so a weekday or a day with no year means the last such one.
  if (found > shift(now, DAY) && !/\d{4}/.test(text))
    return wholeDay(
      /\d/.test(text) ? new Date(new Date(found).setUTCFullYear(found.getUTCFullYear() - 1)) : shift(found, -7 * DAY),
    );
  return wholeDay(found);
}

const relative = (word: string, period: Period | null): Period | null =>
  period &&
  ({ since: { from: period.from }, after: { from: period.to }, before: { to: period.from } }[word.toLowerCase()] ??
    period);

type Reader = (parts: (string | undefined)[], now: Date) => Period | null;

// The reader's zone is unknown, so "today" and "this week" run back from now instead of from a midnight.
const RECENT_PHRASES: [string, Reader][] = [
  [
    `(?:(?:in|over|during) )?(?:the )?(?:last|past) (\\d{1,3}|${Object.keys(COUNTS).join('|')}) (hour|day|week|month|year)s`,
    ([count = '', unit = ''], now) => ({ from: shift(now, -(COUNTS[count] ?? Number(count)) * (UNITS[unit] ?? DAY)) }),
  ],
  [
    `(?:(?:in|over|during) )?(?:the (?:last|past)|this past|past) (hour|day|week|fortnight|month|year)`,
    ([unit = ''], now) => ({ from: shift(now, -(UNITS[unit] ?? DAY)) }),
  ],
  [`(?:today|this morning|tonight|overnight)(?:['’]s)?`, (_, now) => ({ from: shift(now, -DAY) })],
  [`yesterday(?:['’]s)?`, (_, now) => ({ from: shift(now, -2 * DAY) })],
  [`(this|last) week(?:['’]s)?`, ([which], now) => ({ from: shift(now, (which === 'this' ? -7 : -14) * DAY) })],
];

const CALENDAR_PHRASES: [string, Reader][] = [
  [
    `(this|last) month(?:['’]s)?`,
    ([which], now) => {
      const month = now.getUTCMonth() - Number(which === 'last');
      return { from: utc(now.getUTCFullYear(), month), to: utc(now.getUTCFullYear(), month + 1) };
    },
  ],
  [
    `(this|last) year(?:['’]s)?`,
    ([which], now) => {
      const year = now.getUTCFullYear() - Number(which === 'last');
      return { from: utc(year), to: utc(year + 1) };
    },
  ],
  [
    `(on|since|after|before) (\\d{4}-\\d\\d-\\d\\d|(?:\\d{1,2}(?:st|nd|rd|th)? ${NAMED_MONTH}|${NAMED_MONTH} \\d{1,2}(?:st|nd|rd|th)?\\b)(?:,? \\d{4})?|(?:mon|tues|wednes|thurs|fri|satur|sun)day)`,
    ([word = '', day = ''], now) => relative(word, dayNamed(day, now)),
  ],
  [
    `since (?:the )?(early|start of|beginning of|mid|middle of|late)[- ]${NAMED_MONTH}`,
    ([part = '', month = ''], now) => ({
      from: shift(
        monthNamed(month, undefined, now).from ?? now,
        (part.startsWith('mid') ? 12 : part === 'late' ? 20 : 0) * DAY,
      ),
    }),
  ],
  [
    `(in|during|last|since|after|before) ${NAMED_MONTH}(?: (\\d{4}))?`,
    ([word = '', month = '', year], now) => relative(word, monthNamed(month, year, now)),
  ],
  [
    `(in|during|since|after|before) (20\\d\\d)`,
    ([word = '', year]) => relative(word, { from: utc(Number(year)), to: utc(Number(year) + 1) }),
  ],
];

/** Reads "this week", "in March" or "latest" out of an English question. A period yet to come is part of the topic. */
export function readPeriod(question: string, now: Date): TimedQuestion {
  const timeless = withoutLatest(question);
  const wantsLatest = timeless !== question;
  for (const phrase of [...RECENT_PHRASES, ...CALENDAR_PHRASES]) {
    const [pattern, read] = phrase;
    const match = new RegExp(`\\b${pattern}(?![\\p{L}\\p{N}])`, 'iu').exec(timeless);
    const period =
      match &&
      read(
        match.slice(1).map((part) => part?.toLowerCase()),
        now,
      );
    if (match && period && !(period.from && period.from > now))
      return {
        topic: timeless.replace(match[0], ' '),
        period,
        isOfCalendar: CALENDAR_PHRASES.includes(phrase),
        wantsLatest,
      };
  }
  return { topic: timeless, period: null, isOfCalendar: false, wantsLatest };
}

export const withoutLatest = (question: string): string => question.replace(LATEST, ' ');
