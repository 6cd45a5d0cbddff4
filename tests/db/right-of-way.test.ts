import { delay } from 'es-toolkit';
import { afterEach, expect, it, vi } from 'vitest';
import { RightOfWay } from '@/lib/db/right-of-way';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });
afterEach(() => void vi.useRealTimers());

/** How long a visitor takes over statements of 10 ms, beside a member's request of the given length. */
async function visitorsTime(statements, membersTime) {
  vi.useFakeTimers();
  const rightOfWay = new RightOfWay();
  const began = performance.now();
  if (membersTime) rightOfWay.claim(delay(membersTime));
  async function visit() {
    for (let done = 0; done < statements; done += 1) await rightOfWay.giveWay().then(() => delay(10));
    return performance.now() - began;
  }
  const visiting = visit();
  await vi.runAllTimersAsync();
  return visiting;
}

it("holds a visitor only while a member's request lasts", async () => {
  expect(await visitorsTime(5, 0)).toBe(50);
  expect(await visitorsTime(5, 80)).toBe(130);
});

it('leaves visitors a third of the time, however busy members are', async () => {
  expect(await visitorsTime(300, 60_000)).toBeLessThan(3 * 3000 + 500);
});

it("has a visitor's statement give way, and not a member's", async () => {
  const { visitors, visitorsPool } = desk.database;
  const giveWay = vi.spyOn(visitorsPool.rightOfWay, 'giveWay');
  await desk.db.article.count();
  expect(giveWay).not.toHaveBeenCalled();
  expect(await visitors.article.count()).toBe(0);
  expect(giveWay).toHaveBeenCalled();
});
