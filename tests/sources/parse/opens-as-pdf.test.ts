import { expect, it } from 'vitest';
import { opensAsPdf } from '@/lib/sources/parse/opens-as-pdf';

it.each(['%PDF-1.7', '\r\n %PDF-1.4', '\ufeff%PDF-2.0'])('takes %j for a PDF', (opening) => {
  expect(opensAsPdf(Buffer.from(opening))).toBe(true);
});

it.each(['', '%PDF', '<p>A PDF opens with %PDF-1.7</p>'])('does not take %j for one', (opening) => {
  expect(opensAsPdf(Buffer.from(opening))).toBe(false);
});
