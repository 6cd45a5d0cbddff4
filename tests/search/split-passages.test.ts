import { expect, it } from 'vitest';
import { MAX_PASSAGE, splitPassages } from '@/lib/search/split-passages';

it('cuts between sentences, and loses none', () => {
  const text = Array.from({ length: 90 }, (_, index) => `Dr. Okoro ran trial ${index} for 2.5 hours.`).join(' ');
  const passages = splitPassages(text);
  expect(passages.length).toBeGreaterThan(2);
  expect(passages.join(' ')).toBe(text);
  for (const passage of passages) expect(passage).toMatch(/^Dr\. .* hours\.$/);
});

it('cuts text with no sentences to size, and never inside a character', () => {
  const text = `a${'𠮷'.repeat(2000)}`;
  const passages = splitPassages(text);
  expect(passages.join('')).toBe(text);
  expect(passages.filter((passage) => passage.length > MAX_PASSAGE || !passage.isWellFormed())).toEqual([]);
});
