import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diffText } from '@/lib/articles/diff-text';

const side = (pieces, left) =>
  pieces
    .filter(({ kind }) => kind !== left)
    .map(({ text }) => text)
    .join('');
const changed = (pieces) => pieces.filter(({ kind }) => kind !== 'same').map(({ text }) => text);

it('marks only the words that changed, also in Chinese', () => {
  expect(changed(diffText('Intro.\nIt costs $12 a month.', 'Intro.\nIt costs $19 a month.'))).toEqual(['$12', '$19']);
  expect(changed(diffText('价格是十元', '价格是九元'))).toEqual(['十', '九']);
});

it('always adds up to the text before and the text after', () => {
  const text = fc
    .array(fc.constantFrom('one', 'two', ' ', '\n', '模', '[QUARANTINED_URL: a.example]'), { maxLength: 30 })
    .map((words) => words.join(''));
  const property = fc.property(text, text, (before, after) => {
    const pieces = diffText(before, after);
    expect([side(pieces, 'added'), side(pieces, 'removed')]).toEqual([before, after]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('shows a text that was wholly rewritten as removed and added', () => {
  const [before, after] = ['a', 'b'].map((letter) => Array.from({ length: 5000 }, (_, n) => letter + n).join(' '));
  expect(diffText(before, after)).toEqual([
    { kind: 'removed', text: before },
    { kind: 'added', text: after },
  ]);
});
