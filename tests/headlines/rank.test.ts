import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY, HOUR } from '@/lib/core/time';
import { rankStories } from '@/lib/headlines/rank';
import { shownFactors } from '@/lib/headlines/shown-factors';

const NOW = 10 * DAY;
const report = (id, details) => ({ id, storyId: 's', publisherId: id, weight: 1, at: NOW, copyOf: null, ...details });
const story = (...reports) => rankStories(reports, NOW)[0];

it('multiplies source weight, recency and coverage', () => {
  const { score, factors } = story(report('a', { weight: 3, at: NOW - 3 * DAY }), report('b', { at: NOW - 12 * HOUR }));
  expect(factors).toEqual({ sourceWeight: 3, recency: 0.5, coverage: 2 });
  expect(score).toBe(3);
});

it('counts a publisher once, and is not renewed by its posting again', () => {
  const first = report('a', { at: NOW - DAY });
  expect(story(first, report('b', { publisherId: 'a' })).factors).toEqual(story(first).factors);
});

it('counts all communities as one publisher', () => {
  expect(story(...['a', 'b', 'c'].map((id) => report(id, { community: true })), report('d')).factors.coverage).toBe(2);
});

it('counts copies of one wire text once', () => {
  expect(story(report('a'), report('b', { copyOf: 'a' }), report('c', { copyOf: 'a' })).factors.coverage).toBe(1);
});

it('takes the headline from the weightiest publisher, not the first or the last', () => {
  expect(story(report('a', { at: 1 }), report('b', { at: 2, weight: 2 }), report('c', { weight: 2 })).lead.id).toBe(
    'b',
  );
});

it('gives nothing for a time in the future, and ignores age with no `now`', () => {
  expect(story(report('a', { at: NOW + DAY })).score).toBe(1);
  expect(rankStories([report('a', { at: 0 })], null)[0].score).toBe(1);
});

it('shows factors that multiply out to the score that it shows', () => {
  const factors = fc.record({
    sourceWeight: fc.double({ min: 0, max: 10, noNaN: true }),
    recency: fc.double({ min: 0, max: 1, noNaN: true }),
    coverage: fc.integer({ min: 1, max: 90 }),
  });
  const property = fc.property(factors, (exact) => {
    const { sourceWeight, recency, coverage, score } = shownFactors(exact);
    expect(sourceWeight * recency * coverage).toBeCloseTo(score, 9);
    expect(recency).toBeCloseTo(exact.recency, 2);
  });
  fc.assert(property, { seed: 1 });
});

const few = fc.constantFrom('a', 'b', 'c', 'd');
const details = fc.record({
  storyId: few,
  publisherId: few,
  weight: fc.nat(4),
  at: fc.nat(6).map((steps) => NOW - (steps + 1) * 12 * HOUR),
  copyOf: fc.option(fc.constantFrom('0', '1'), { freq: 2 }),
});
const reports = fc
  .array(details, { minLength: 1, maxLength: 15 })
  .map((all) => all.map((one, n) => report(`${n}`, one)));

it('ranks best first, whatever order the reports come in', () => {
  const property = fc.property(reports, (all) => {
    const ranked = rankStories(all, NOW);
    expect(rankStories(all.toReversed(), NOW)).toEqual(ranked);
    expect(ranked).toEqual(ranked.toSorted((a, b) => b.score - a.score));
  });
  fc.assert(property, { seed: 1 });
});

it('never lowers a story for a later report, nor raises it as time passes', () => {
  const property = fc.property(reports, details, (all, later) => {
    const own = all.map((one) => ({ ...one, storyId: 's' }));
    const { score } = story(...own);
    expect(story(...own, report('late', { ...later, storyId: 's', at: NOW })).score).toBeGreaterThanOrEqual(score);
    expect(rankStories(own, NOW + HOUR)[0].score).toBeLessThanOrEqual(score);
  });
  fc.assert(property, { seed: 1 });
});
