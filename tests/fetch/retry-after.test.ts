import { expect, it } from 'vitest';
import { retryAfter } from '@/lib/fetch/retry-after';

it.each([
  ['120', '2025-03-05T09:02:00.000Z'],
  ['Wed, 05 Mar 2025 10:00:00 GMT', '2025-03-05T10:00:00.000Z'],
  ['Wed Mar  5 10:00:00 2025', '2025-03-05T10:00:00.000Z'],
  ['99999999999999999999', '2025-03-06T09:00:00.000Z'],
  ['Tue, 04 Mar 2025 10:00:00 GMT', undefined],
  ['-5', undefined],
  ['soon', undefined],
])('reads Retry-After: %s', (value, expected) => {
  expect(retryAfter({ 'retry-after': value }, new Date('2025-03-05T09:00:00Z'))?.toISOString()).toBe(expected);
});
