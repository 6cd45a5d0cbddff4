import { range } from 'es-toolkit';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { MOST_WAITING, VisitorsLine } from '@/cli/site/visitors-line';

const TURN_MS = 100;
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A visitor's name begins with its address. */
function newLine() {
  const line = new VisitorsLine();
  const opened = performance.now();
  const began = {};
  const join = (name) =>
    line.join(name[0], () => {
      began[name] = performance.now() - opened;
      return new Promise((done) => setTimeout(done, TURN_MS));
    });
  return { began, join };
}

it('serves one visitor at a time, and the addresses in rotation', async () => {
  const { began, join } = newLine();
  ['a1', 'a2', 'a3', 'b1', 'b2', 'c1'].forEach(join);
  await vi.runAllTimersAsync();
  expect(began).toEqual({ a1: 0, b1: 100, c1: 200, a2: 300, b2: 400, a3: 500 });
});

it('does no work for one who left while waiting', async () => {
  const { began, join } = newLine();
  const [, leave] = ['a1', 'b1', 'c1'].map(join);
  leave();
  await vi.runAllTimersAsync();
  expect(began).toEqual({ a1: 0, c1: 100 });
});

it('turns away an address that has too many waiting, and still admits another', async () => {
  const { began, join } = newLine();
  for (const number of range(MOST_WAITING.ofOneAddress + 1)) join(`a${number}`);
  expect(() => join('a-last')).toThrow('Too many visitors');
  join('b1');
  await vi.runAllTimersAsync();
  expect(began.b1).toBe(TURN_MS);
});
