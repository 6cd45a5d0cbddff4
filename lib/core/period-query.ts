import { z } from 'zod';
import { DAY, shift } from './time';

const ISO = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?([Z+ -][\d:]*)?)?$/i;
const NOT_A_TIME = 'That is not a time. Write it as 2026-03-05 or 2026-03-05T09:30:00Z.';

/** An ISO 8601 day or time, in UTC unless it names a zone. A bare day means its start, or with `end` its end. */
export function timeParameter(edge: 'start' | 'end'): z.ZodType<Date, string> {
  return z
    .string()
    .trim()
    .regex(ISO, NOT_A_TIME)
    .transform((text, context) => {
      const isDay = text.length === 10;
      // An unescaped plus sign in a query arrives as a space.
      const zoned = isDay
        ? `${text}T00:00Z`
        : `${text.slice(0, 10)}T${text.slice(11).replace(' ', '+')}${ISO.exec(text)?.[1] ? '' : 'Z'}`;
      const time = new Date(zoned.toUpperCase());
      if (!(time.getUTCFullYear() > 1000)) context.addIssue({ code: 'custom', message: NOT_A_TIME });
      return isDay && edge === 'end' ? shift(time, DAY) : time;
    });
}

export const periodQuery = z.object({
  from: timeParameter('start').optional().describe('The first day or time to include.'),
  to: timeParameter('end').optional().describe('The last day to include, or the time to stop at.'),
});
