import type { ReactNode } from 'react';
import { DAY, HOUR, MINUTE } from '@/lib/core/time';
import { LocalTime } from './local-time';

export function Age({ time, now = new Date() }: { time: Date; now?: Date }): ReactNode {
  const age = Math.max(0, now.getTime() - time.getTime());
  if (age >= 7 * DAY) return <LocalTime time={time} show="day" />;
  const words =
    age < MINUTE
      ? 'just now'
      : age < HOUR
        ? `${Math.floor(age / MINUTE)} min ago`
        : age < 2 * DAY
          ? `${Math.floor(age / HOUR)} h ago`
          : `${Math.floor(age / DAY)} days ago`;
  return (
    <time dateTime={time.toISOString()} className="whitespace-nowrap">
      {words}
    </time>
  );
}
