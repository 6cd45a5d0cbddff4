import fc from 'fast-check';
import { expect, it } from 'vitest';
import { matchItems } from '@/lib/articles/identity';

const entry = (n, changes) => ({
  url: `u${n}`,
  guid: `g${n}`,
  title: `t${n}`,
  content: `c${n}`,
  author: '',
  date: n,
  ...changes,
});
const match = (items, before) =>
  matchItems(
    items,
    before.map((keys, place) => ({ keys, place })),
  ).map((known) => known?.place ?? null);

it.each([
  ['its GUID', { guid: 'new' }],
  ['its GUID and date', { guid: 'new', date: 9 }],
  ['its GUID, headline and text', { guid: 'new', title: 'new', content: 'new' }],
  ['its headline, text and date', { title: 'new', content: 'new', date: 9 }],
  ['its address', { url: 'new' }],
  ['its address and headline', { url: 'new', title: 'new' }],
])('knows an entry that changed %s', (_, changes) => {
  expect(match([entry(1, changes), entry(2)], [entry(1), entry(2)])).toEqual([0, 1]);
});

it.each([
  ['one GUID', { guid: 'same' }],
  ['one link', { url: 'same' }],
  ['one link and no GUID or date', { url: 'same', guid: null, date: null }],
  ['one link and one headline', { url: 'same', title: 'same' }],
  ['one link, one headline and no GUID', { url: 'same', title: 'same', guid: null }],
  ['one GUID and one headline', { guid: 'same', title: 'same' }],
])('does not take a new entry for the one that dropped off, in a feed with %s', (_, shared) => {
  expect(match([entry(2, shared), entry(3, shared)], [entry(1, shared), entry(2, shared)])).toEqual([1, null]);
});

it('knows a corrected headline among entries with one link and no GUID', () => {
  const shared = { url: 'same', guid: null };
  const before = [entry(1, shared), entry(2, shared)];
  expect(match([{ ...before[0], title: 'corrected' }, before[1]], before)).toEqual([0, 1]);
});

const few = fc.constantFrom('a', 'b', 'c');
const keys = fc.record({
  url: few,
  guid: fc.option(few),
  title: few,
  content: few,
  author: fc.constant(''),
  date: fc.option(fc.nat(1)),
});
const reading = fc.uniqueArray(keys, { selector: (one) => JSON.stringify(one), maxLength: 12 });

it('never gives one article to two items', () => {
  const property = fc.property(reading, reading, (items, before) => {
    const places = match(items, before).filter((place) => place !== null);
    expect(new Set(places).size).toBe(places.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('finds each unchanged item its own article, in any order', () => {
  const rereading = reading.chain((before) => fc.tuple(fc.constant(before), fc.shuffledSubarray(before)));
  const property = fc.property(rereading, ([before, items]) => {
    expect(match(items, before)).toEqual(items.map((item) => before.indexOf(item)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
