import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseDate } from '@/lib/text/parse-date';

it.each([
  'Wed, 05 Mar 2025 09:30:00 GMT',
  'Wed, 05 Mar 2025 10:30:00 CET',
  'Wed, Mar 05 2025 09:30:00 +0000',
  '5 Mar 25 04:30 EST',
  'Wed Mar 05 2025 15:00:00 GMT+0530 (India Standard Time)',
  'Wed Mar  5 01:30:00 PST 2025',
  'March 5th, 2025 at 9:30 a.m.',
  '2025-03-05T09:30',
  '2025-03-05 01:30:00 -08',
  '2025-03-05T11:30:00.000+02:00',
  '20250305T093000Z',
  '2025/3/5 9:30',
  '05.03.2025 09:30',
  'Mi, 05 Mär 2025 10:30:00 +0100',
  'mar., 5 mars 2025 09:30',
  '2025年3月5日 09:30',
  '05-Mar-2025 09:30:00',
  '1741167000',
  '1741167000000',
])('reads %s', (text) => {
  expect(parseDate(text)?.toISOString()).toBe('2025-03-05T09:30:00.000Z');
});

it.each([
  ['13/02/2024', '2024-02-13T00'],
  ['2/13/2024 12:05 AM', '2024-02-13T00'],
  ['Feb 13, 2024 3 PM', '2024-02-13T15'],
])('reads %s, which has one meaning', (text, expected) => expect(parseDate(text)?.toISOString()).toContain(expected));

it.each([
  '',
  'yesterday',
  '01/02/2024',
  '2025-02-30',
  '2025-03-05 25:00',
  'March 2025',
  'March 5',
  '0001-01-01T00:00:00Z',
  'Thu, 01 Jan 1970 00:00:00 GMT',
])('does not guess at %j', (text) => expect(parseDate(text)).toBeNull());

it('reads back any date in the two standard forms', () => {
  const dates = fc.date({ min: new Date('1971-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => {
      expect(parseDate(date.toISOString())).toEqual(date);
      expect(parseDate(date.toUTCString())).toEqual(new Date(date.toUTCString()));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
