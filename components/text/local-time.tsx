'use client';

import type { ReactNode } from 'react';
import { useInBrowser } from './use-in-browser';

const FORMATS = {
  day: { dateStyle: 'medium' },
  fullDay: { dateStyle: 'full' },
  time: { dateStyle: 'medium', timeStyle: 'short' },
} as const;

// Making a formatter costs far more than using one, and a page may show hundreds of times.
const formatters: Record<string, Intl.DateTimeFormat> = {};

function formatterOf(show: keyof typeof FORMATS, inBrowser: boolean): Intl.DateTimeFormat {
  return (formatters[`${show} ${inBrowser}`] ??= new Intl.DateTimeFormat('en-GB', {
    ...FORMATS[show],
    timeZone: inBrowser ? undefined : 'UTC',
  }));
}

/** In the reader's zone. Until scripts run, and without them, it is in UTC and says so. */
export function LocalTime({ time, show = 'time' }: { time: string | Date; show?: keyof typeof FORMATS }): ReactNode {
  const inBrowser = useInBrowser();
  const date = new Date(time);
  const text = formatterOf(show, inBrowser).format(date);
  // Node and the browser may punctuate a date differently, so the text is replaced, not compared.
  return (
    <time key={String(inBrowser)} dateTime={date.toISOString()} suppressHydrationWarning>
      {inBrowser || show !== 'time' ? text : `${text} UTC`}
    </time>
  );
}
