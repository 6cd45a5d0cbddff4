import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SentenceStream } from '@/lib/guard/sentence-stream';

function read(...chunks) {
  const stream = new SentenceStream();
  return [...chunks.flatMap((chunk) => stream.push(chunk)), ...stream.end()];
}

it.each([
  ['It is big [1].', [1]],
  ['It is big. [1][2]', [1, 2]],
  ['It is big.[1, 2]', [1, 2]],
  ['It is big [1], [3].', [1, 3]],
  ['It is big [1-3].', [1, 2, 3]],
  ['It is big【1】.', [1]],
  ['It is big [1†source].', [1]],
  ['It is big【4:2†a.txt】.', [2]],
  ['It is big[^1].', [1]],
  ['It is big (1).', [1]],
  ['It is big (Source 2).', [2]],
  ['It is big [doc 1].', [1]],
  ['It is big. [[1]].', [1]],
  ['According to [2], it is big.', [2]],
  ['1. It is **big** [1].', [1]],
  ['## Size\nIt is big.\n[1]\n', [1]],
  ['<think>Small [2]. Or not.</think>It is big [1].', [1]],
  ['Let me see. Hm.\n</think>It is big [1].', [1]],
])('reads %j', (written, cites) => {
  expect(read(`${written} Next one [7].`)).toMatchObject([
    { text: 'It is big.', cites },
    { text: 'Next one.', cites: [7] },
  ]);
});

it('releases a sentence when the next one starts, and not while a marker may follow', () => {
  const stream = new SentenceStream();
  expect(stream.push('It is big [1]. [')).toEqual([]);
  expect(stream.push('2] N')).toMatchObject([{ text: 'It is big.', cites: [1, 2] }]);
});

it('lends a citation to earlier sentences of its paragraph only', () => {
  expect(read('Alone.\nFirst. Second [1]. Last.').map(({ cites }) => cites)).toEqual([[], [1], [1], []]);
});

it('drops reasoning that is never closed', () => {
  expect(read('It is big [1]. <think>Or small [1]. Yes')).toMatchObject([{ text: 'It is big.', cites: [1] }]);
});

it('gives each statement its place, and each cell its labels and its row’s citations', () => {
  const table = '| Lab | Staff | Source |\r\n|:--|--:|---|\r\n| Corvane Inc. | 40 | [2] |\r\n';
  expect(read(`One [1]. Two [1].\n\n## Staff\n${table}\n- Three [3].\n- Four [4].`)).toMatchObject([
    { place: { kind: 'paragraph', block: 0 } },
    { place: { kind: 'paragraph', block: 0 } },
    {
      text: '40',
      cites: [2],
      place: { kind: 'cell', heading: 'Staff', corner: 'Lab', row: 'Corvane Inc.', column: 'Staff' },
    },
    { text: 'Three.', place: { kind: 'item', block: 7 } },
    { text: 'Four.', place: { kind: 'item', block: 8 } },
  ]);
});

it('gives the same sentences however the text is chunked', () => {
  const piece = fc.constantFrom(
    ...'It is| big|.| |\n|[1]|[|2|]|【3】|<think>|</think>|U.S.| The |4.5|**|。|😀|## |- '.split('|'),
    '| a | b |\n',
  );
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), fc.nat(200), (pieces, cut) => {
      const text = pieces.join('');
      expect(read(text.slice(0, cut), text.slice(cut))).toEqual(read(text));
      expect(read(...text.split(''))).toEqual(read(text));
    }),
    { seed: 1 },
  );
});
