import { expect, it } from 'vitest';
import { textBlocks } from '@/lib/articles/extract/text-blocks';

it('finds the structure of Markdown-like text', () => {
  const text =
    '# Title\nOne\ntwo\n\n#3 in the chart\n\n1. First\n   goes on\n  - Inner\n> Said\n```py\n# code\n\nx\n```\n| a | b\\|c |\n|---|:--|\n| 1 | 2 |';
  expect(textBlocks(text)).toEqual([
    { kind: 'heading', level: 2, text: 'Title' },
    { kind: 'paragraph', text: 'One\ntwo' },
    { kind: 'paragraph', text: '#3 in the chart' },
    { kind: 'item', ordered: true, depth: 0, text: 'First goes on' },
    { kind: 'item', ordered: false, depth: 1, text: 'Inner' },
    { kind: 'quote', text: 'Said' },
    { kind: 'code', text: '# code\n\nx' },
    {
      kind: 'table',
      rows: [
        ['a', 'b|c'],
        ['1', '2'],
      ],
    },
  ]);
});

it('keeps the text after a fence that is never closed', () => {
  expect(textBlocks('```\nrest')).toEqual([{ kind: 'code', text: 'rest' }]);
});
