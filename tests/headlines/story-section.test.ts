import { expect, it } from 'vitest';
import { sectionOf } from '@/lib/headlines/story-section';

const reports = (...chances) => chances.map((sectionChances, n) => ({ publisherId: `p${n}`, sectionChances }));

it('gives a section only when the weights are sure', () => {
  expect(sectionOf(reports({ policy: 0.8, business: 0.2 }))).toBe('policy');
  expect(sectionOf(reports({ policy: 0.4, business: 0.3, release: 0.3 }))).toBe('other');
});

it('goes by all reports, and not by the first', () => {
  const business = { business: 0.8, policy: 0.2 };
  expect(sectionOf(reports({ policy: 0.6, business: 0.4 }, business, business))).toBe('business');
});

it('counts a publisher once, however many items it posts', () => {
  const flood = Array(9).fill({ publisherId: 'loud', sectionChances: { policy: 1 } });
  expect(sectionOf([...reports({ business: 0.9 }, { business: 0.9 }), ...flood])).toBe('business');
});

it('sets a story apart only if that is sure, and none of its reports reads as news', () => {
  expect(sectionOf(reports({ opinion: 0.9 }))).toBe('opinion');
  expect(sectionOf(reports({ opinion: 0.45, business: 0.3 }))).toBe('other');
  expect(sectionOf(reports({ business: 0.4, opinion: 0.3 }, { opinion: 1 }, { opinion: 1 }))).toBe('other');
});
