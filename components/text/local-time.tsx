'use client';

import { useSyncExternalStore, type ReactNode } from 'react';

const FORMATS = {
  day: { dateStyle: 'medium' },
  fullDay: { dateStyle: 'full' },
  time: { dateStyle: 'medium', timeStyle: 'short' },
} as const;

const never = () => () => {};

/** In the reader's zone. Until scripts run, and without them, it is in UTC and says so. */
export function LocalTime({ time, show = 'time' }: { time: string | Date; show?: keyof typeof FORMATS }): ReactNode {
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  const date = new Date(time);
  const text = date.toLocaleString('en-GB', { ...FORMATS[show], timeZone: inBrowser ? undefined : 'UTC' });
  // Node and the browser may punctuate a date differently, so the text is replaced, not compared.
  return (
    <time key={String(inBrowser)} dateTime={date.toISOString()} suppressHydrationWarning>
      {inBrowser || show !== 'time' ? text : `${text} UTC`}
    </time>
  );
}
