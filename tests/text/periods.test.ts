import { expect, it } from 'vitest';
import { readPeriod } from '@/lib/text/periods';

const now = new Date('2026-05-20T12:00:00Z');
const day = (time) => time?.toISOString().slice(0, 10);

it.each([
  ['this week', '2026-05-13', undefined],
  ['in the past three days', '2026-05-17', undefined],
  ['in March', '2026-03-01', '2026-04-01'],
  ['in November', '2025-11-01', '2025-12-01'],
  ['since March 2024', '2024-03-01', undefined],
  ['before 2025', undefined, '2025-01-01'],
  ['last month', '2026-04-01', '2026-05-01'],
  ['on 5 March', '2026-03-05', '2026-03-06'],
  ['on Friday', '2026-05-15', '2026-05-16'],
])('reads "%s", and takes it out of the topic', (words, from, to) => {
  const { period, topic } = readPeriod(`What did Corvane ship ${words}?`, now);
  expect([day(period.from), day(period.to)]).toEqual([from, to]);
  expect(topic).toMatch(/^What did Corvane ship\s*\?$/);
});

it.each(['What will ship in 2030?', 'What is in Marram?', 'May I see the prices?'])(
  'finds no period in "%s"',
  (text) => {
    expect(readPeriod(text, now)).toEqual({ topic: text, isOfCalendar: false, period: null, wantsLatest: false });
  },
);
