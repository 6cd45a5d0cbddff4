import { expect, it } from 'vitest';
import { parseNameList, parseRoster } from '@/lib/trust/parse-lists';

it('reads names however they were pasted', () => {
  expect(parseNameList('\ufeffName\r\n Acme  Vector ,puff;\r\n\r\n"Widgets, Inc."\tPUFF\r')).toEqual([
    'Acme Vector',
    'puff',
    'Widgets, Inc.',
  ]);
  expect(parseNameList(' \n')).toEqual([]);
});

it('reads a roster however it was pasted', () => {
  expect(
    parseRoster(
      '\ufeff"Login","Trust tier"\r\n@A: Owner\r\n\r\n b = Repo Trusted \nc,self,\n"d"\t"peer_trusted"\n/u/e;external',
    ),
  ).toEqual({
    a: 'owner',
    b: 'repo-trusted',
    c: 'self',
    d: 'peer-trusted',
    e: 'external',
  });
});

it('keeps a login named like a built-in property', () => {
  expect(Object.keys(parseRoster('__proto__: owner\nconstructor: self'))).toEqual(['__proto__', 'constructor']);
});

it.each([
  ['a: boss', /Line 1 .*a: boss.* unknown tier/],
  ['a: owner\n\nb', /Line 3 .* one login and one tier/],
  ['a: owner, b: self', /Line 1 .* one login and one tier/],
  ['a: owner\n@A: self', /Line 2 .* second tier/],
])('names the faulty line of %j', (pasted, message) => {
  expect(() => parseRoster(pasted)).toThrow(message);
});
