// A writer is shown each source's publisher and date, and may repeat them. Code compares these, so the model need not.
import { DAY, isoDay, shift } from '@/lib/core/time';
import { datesAround, type FoundDate } from '@/lib/text/dates';
import { possibleNames } from '@/lib/text/names/known-names';
import { nameKey } from '@/lib/text/names/name-key';
import type { Source } from './evidence';

const withoutArticle = (key: string): string => key.replace(/^the/, '');

/** A source's publisher as the sentence spells it, if it names them: "The Verge" for theverge.com. */
export function creditedPublisher(sentence: string, { publisher = '' }: Source): string | null {
  const keys = [publisher, publisher.replace(/(?:\.(?:co|com|org))?\.[a-z]{2,}$/, '')].map((name) =>
    withoutArticle(nameKey(name)),
  );
  const found = possibleNames(sentence, false).find(({ key }) => keys.includes(withoutArticle(key)));
  return found ? sentence.slice(found.start, found.end) : null;
}

const weekdayOf = (day: Date): string => day.toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' });

/** The day of publication in any time zone, or a day of the week before that the text calls by its name. */
function isDayOf({ iso }: FoundDate, { date, text }: Source): boolean {
  if (!date) return false;
  const inAnyZone = [shift(date, -DAY / 2), date, shift(date, DAY / 2)];
  const weekBefore = Array.from({ length: 7 }, (_, days) => shift(date, -days * DAY));
  const named = weekBefore.filter((day) => text.includes(weekdayOf(day)));
  return [...inAnyZone, ...named].some((day) => isoDay(day).startsWith(iso));
}

const THIS_WEEK = /,? ?\b(?:this week|(?:in|over|during) the (?:past|last) week)\b(?!['’])/i;
const THIS_WEEKS = /\b(?:this|the past|the) week['’]s\b/i;

/** "This week" says no more than the dates of sources that are all that new. */
export function withoutThisWeek(sentence: string, sources: readonly Source[]): string {
  const isRecent = ({ date }: Source): boolean => date !== undefined && Date.now() - date.getTime() <= 7 * DAY;
  if (!sources.every(isRecent)) return sentence;
  const bare = sentence.replace(THIS_WEEK, '').replace(THIS_WEEKS, (words) => `${words.charAt(0)}he`);
  return bare.replace(/^[, ]+/, '');
}

/** The sentence without the dates that only say when its sources were published. A date that their text gives stays. */
export function withoutDateline(sentence: string, sources: readonly Source[]): string {
  const year = (sources[0]?.date ?? new Date()).getUTCFullYear();
  return datesAround(sentence, year).reduceRight((text, date) => {
    const isInText = sources.some((source) => datesAround(source.text, year).some(({ iso }) => iso === date.iso));
    if (isInText || !sources.some((source) => isDayOf(date, source))) return text;
    const before = text.slice(0, date.start).replace(/,? ?\b(?:on|in|as of|dated) (?:\w+day,? )?$/i, '');
    const after = text.slice(date.end);
    return before.trim() ? before + after : after.replace(/^[,:]? */, '');
  }, sentence);
}
