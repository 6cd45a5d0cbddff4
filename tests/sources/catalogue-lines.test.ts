import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  detailsLine,
  isDatedLine,
  isUnreadLine,
  joinLines,
  linesOf,
  parseLine,
  qualified,
  unreadLine,
  valueLines,
  withoutUnreadMark,
} from '@/lib/sources/parse/catalogue/line-format';
import { briefQuote, isCatalogueQuote } from '@/lib/sources/parse/catalogue/line-quotes';

const DETAILS = { id: 'plover-3', maker: 'Tidewater', family: 'plover', updated: '2026-03-05' };

it('spells its lines as stored revisions have them', () => {
  const values = valueLines('Plover 3', [
    [qualified('input price', 'Rackhouse'), '$0.25'],
    ['license', undefined],
    ['open weights', false],
    ['input modalities', ['text', 'image']],
  ]);
  expect(joinLines([detailsLine('Plover 3', DETAILS), ...values, ...values, unreadLine('tidewater.tern')])).toBe(
    [
      'Model: Plover 3 | id: plover-3 | maker: Tidewater | family: plover | updated: 2026-03-05',
      'Model: Plover 3 | input price (Rackhouse): $0.25',
      'Model: Plover 3 | open weights: no',
      'Model: Plover 3 | input modalities: text, image',
      'Not read: tidewater.tern',
    ].join('\n\n'),
  );
});

it("reads back a model's details, and what could not be read", () => {
  const lines = [detailsLine('Plover 3', DETAILS), detailsLine('Tern', { id: 'tern' }), unreadLine('tidewater.gull')];
  expect(parseLine(lines[0])).toMatchObject({ model: 'Plover 3', ...DETAILS });
  expect(lines.map(isDatedLine)).toEqual([true, false, false]);
  expect(lines.filter(isUnreadLine).map(withoutUnreadMark)).toEqual(['tidewater.gull']);
});

it('reads back one value with its quote, whatever marks a name or a seller holds', () => {
  const marks = fc.constantFrom(' | ', '|', ': ', ' (', '): ', '\n', 'maker', 'Model: ', 'é');
  const words = fc.array(marks, { maxLength: 6 }).map((parts) => `a${parts.join('')}z`);
  const plain = (text) => text.replace(/[|\s]+/g, ' ');
  fc.assert(
    fc.property(words, words, (model, seller) => {
      const lines = linesOf(joinLines(valueLines(model, [[qualified('input price', seller), '$2']])));
      expect(lines.map(parseLine)).toEqual([
        {
          model: plain(model),
          cells: [
            expect.objectContaining({ label: 'Model' }),
            { label: 'input price', qualifier: plain(seller), written: '$2', quote: lines[0] },
          ],
        },
      ]);
      expect(isCatalogueQuote(lines[0])).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('reads and shortens a stored line that has several values', () => {
  const line = 'Model: Plover 3 | maker: Tidewater | input price: $0.5 | output price: $2.5';
  const { quote } = parseLine(line).cells.find(({ label }) => label === 'input price');
  expect(quote).toBe('Model: Plover 3 | maker: Tidewater | input price: $0.5');
  expect(briefQuote(quote)).toBe('Plover 3 … input price: $0.5');
});
