import { DateTime, IANAZone } from 'luxon';
import { z } from 'zod';

const ISO = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?([Z+ -][\d:]*)?)?$/i;
const NOT_A_TIME = 'That is not a time. Write it as 2026-03-05 or 2026-03-05T09:30:00Z.';

/** An ISO 8601 day or time, in `zone` unless it names its own. A bare day means its start, or with `end` its end. */
export function timeParameter(edge: 'start' | 'end', zone = 'utc'): z.ZodType<Date, string> {
  return z
    .string()
    .trim()
    .regex(ISO, NOT_A_TIME)
    .transform((text, context) => {
      const isDay = text.length === 10;
      // An unescaped plus sign in a query arrives as a space.
      const time = DateTime.fromISO(
        isDay ? text : `${text.slice(0, 10)}T${text.slice(11).replace(' ', '+').toUpperCase()}`,
        { zone },
      );
      if (!(time.year > 1000)) context.addIssue({ code: 'custom', message: `The calendar has no ${text}.` });
      return time.plus({ days: Number(isDay && edge === 'end') }).toJSDate();
    });
}

export const periodIn = (zone: string) =>
  z.object({
    from: timeParameter('start', zone).optional().describe('The first day or time to include.'),
    to: timeParameter('end', zone).optional().describe('The last day to include, or the time to stop at.'),
  });

export const periodQuery = periodIn('utc');

export const timeZoneName = z
  .string()
  .max(64)
  .refine((name) => IANAZone.isValidZone(name), 'That is not a time zone. Write it as Europe/Berlin.');
