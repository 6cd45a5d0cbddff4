import { monthNumber } from './months';
import { patternWith } from './patterns';

const MAX_DATE_LENGTH = 100;

/** Hours east of UTC. Where a name has several meanings, RFC 822's or the most populous one is taken. */
// prettier-ignore
const ZONES: Record<string, number> = {
  est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, akst: -9, akdt: -8, hst: -10,
  ast: -4, adt: -3, nst: -3.5, ndt: -2.5, brt: -3, art: -3, wet: 0, west: 1, bst: 1, cet: 1, cest: 2, met: 1, mest: 2,
  mez: 1, mesz: 2, eet: 2, eest: 3, msk: 3, wat: 1, cat: 2, sast: 2, eat: 3, idt: 3, pkt: 5, ist: 5.5, ict: 7, wib: 7,
  hkt: 8, sgt: 8, pht: 8, awst: 8, jst: 9, kst: 9, acst: 9.5, acdt: 10.5, aest: 10, aedt: 11, nzst: 12, nzdt: 13,
};

const TIME = patternWith('')`(?<![\d+])t?(\d{1,2})(?::(\d\d?)(?::(\d\d?)(?:[.,](\d+))?)?|
  (?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b\.?)?(?: ?(?:gmt|utc?|z)? ?([+-])(\d\d?):?(\d\d)?(?!\d))?`;

type Day = [year: number, month: number, day: number];

function fullYear(digits: string): number {
  if (digits.length !== 2) return Number(digits);
  return Number(digits) + (Number(digits) < 70 ? 2000 : 1900);
}

function readDay(text: string): Day | null {
  const yearFirst = /(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)/.exec(text);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3])];

  const yearLast = /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/.exec(text);
  if (yearLast) {
    const first = Number(yearLast[1]);
    const second = Number(yearLast[3]);
    const year = fullYear(yearLast[4] ?? '');
    if (second > 12) return [year, first, second];
    // Those who write dots put the day first. With slashes or dashes, 01/02 could be either.
    return first > 12 || first === second || yearLast[2] === '.' ? [year, second, first] : null;
  }

  // The last name wins, because "mar" is also Tuesday in three of the languages.
  const months = (text.match(/[a-z]+/g) ?? []).map(monthNumber);
  const month = months.findLast(Boolean);
  const [first, second] = text.match(/\d+/g) ?? [];
  if (!month || !first || !second) return null;
  return first.length === 4 ? [Number(first), month, Number(second)] : [fullYear(second), month, Number(first)];
}

function millisecondsIntoDay(time: RegExpExecArray, rest: string): number {
  const [, hours, minutes = 0, seconds = 0, fraction = 0, half, sign, zoneHours, zoneMinutes = 0] = time;
  if (Number(hours) > 24 || Number(minutes) > 59 || Number(seconds) > 60) return NaN;
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const named = rest.match(/[a-z]+/g)?.find((word) => Object.hasOwn(ZONES, word));
  const east = sign
    ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes))
    : (ZONES[named ?? ''] ?? 0) * 60;
  return (
    ((hour * 60 + Number(minutes) - east) * 60 + Number(seconds)) * 1000 + Math.floor(Number(`0.${fraction}`) * 1000)
  );
}

/** Reads a date as publishers write it. One with no zone is in UTC. One that is ambiguous or has no year is null. */
export function parseDate(written: string | null | undefined): Date | null {
  if (!written || written.trim().length > MAX_DATE_LENGTH) return null;
  const text = written
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(\d{4})(\d\d)(\d\d)(?=t|$)/, '$1-$2-$3')
    .replace(/(?<=\d)t(\d\d)(\d\d)(\d\d)/, 't$1:$2:$3')
    .replace(/(?<=\d)t(?=\d)/, ' ');
  if (/^\d{10}(\.\d+)?$/.test(text)) return new Date(Number(text) * 1000);
  if (/^\d{13}$/.test(text)) return new Date(Number(text));

  const time = TIME.exec(text);
  const rest = time ? text.replace(time[0], ' ') : text;
  const found = readDay(rest);
  if (!found) return null;
  const [year, month, day] = found;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (year < 1000 || year > 9999 || midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day) return null;
  const instant = midnight.getTime() + (time ? millisecondsIntoDay(time, rest) : 0);
  // The epoch itself is what software prints when it has no date.
  return instant ? new Date(instant) : null;
}
