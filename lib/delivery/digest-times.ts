import { DateTime } from 'luxon';
import type { Subscription } from '@/lib/db/generated/client';

type Timing = Pick<Subscription, 'every' | 'at' | 'timeZone'> & { weekday?: number };

/** The first time after `now` that the reader's clock shows their hour. An hour that daylight time skips comes an hour later. */
export function nextDigestAt({ every, weekday = 1, at, timeZone }: Timing, now: Date): Date {
  const [hour, minute] = (at ?? '').split(':').map(Number);
  const today = DateTime.fromJSDate(now, { zone: timeZone ?? 'utc' }).startOf('day');
  for (let days = 0; ; days += 1) {
    const time = today.plus({ days }).set({ hour, minute });
    if (time.toJSDate() > now && (every === 'day' || time.weekday === weekday)) return time.toJSDate();
  }
}

/** A day or a week before `to`, by the reader's clock. */
export function onePeriodBefore({ every, timeZone }: Omit<Timing, 'at'>, to: Date): Date {
  return DateTime.fromJSDate(to, { zone: timeZone ?? 'utc' })
    .minus({ days: every === 'week' ? 7 : 1 })
    .toJSDate();
}
