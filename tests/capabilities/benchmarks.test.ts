import { expect, it } from 'vitest';
import { benchmarkReader, showRun } from '@/lib/capabilities/benchmarks';

const benchmarksAmong = (qualifiers) =>
  new Set(qualifiers.map(benchmarkReader(qualifiers)).map((run) => run.benchmark));

it.each([
  ['Pond-Bench 2.0', 'pond bench v2', 'PondBenchV2', 'Pond-Bench, 2.0, Reed', 'Pond Bench (version 2)'],
  ['WADE 2025', "Wade'25", 'WADE25', 'WADE (2025)'],
  ['τ²-Marsh', 'Tau2 Marsh'],
  ['Heron’s Last Stand', "Heron's Last Stand", 'HLS', 'hls (with tools)', 'HLS (no tools)'],
  ['Pond Bench Verified', 'Pond-bench (Verified)'],
])('takes the spellings of %s for one benchmark', (...spellings) => expect(benchmarksAmong(spellings).size).toBe(1));

it.each([
  [
    'Pond Bench',
    'Pond Bench 2',
    'Pond Bench, 2.1',
    'Pond Bench 2.10',
    'Pond Bench 2.0.1',
    'Pond Bench 20',
    'Pond Bench 21',
  ],
  ['Pond Bench Pro', 'Pond Bench Hard', 'Pond Bench', 'Pond Bench+'],
  ['WADE 2024', 'WADE 2025', 'WADE'],
  ['HLS', 'Heron’s Last Stand', 'Hard Long Sums'],
  ['HLS', 'Heron’s Last Stand 2'],
])('keeps %s apart from other versions and editions', (...names) =>
  expect(benchmarksAmong(names).size).toBe(names.length),
);

it('gives the commonest spelling with the conditions, and reads that back', () => {
  const read = benchmarkReader(['pond bench 2.1', 'Pond-Bench 2.1', 'Pond-Bench, 2.1, high, Reed']);
  const run = read('POND BENCH v2.1 (high, Reed)');
  expect(run).toEqual({ benchmark: 'Pond-Bench 2.1', conditions: ['high', 'Reed'] });
  expect(read(showRun(run))).toEqual(run);
});
