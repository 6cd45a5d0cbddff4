import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ModelProcess } from '@/lib/models/model-process';

function start(limits = {}) {
  const child = new ModelProcess({ script: join(import.meta.dirname, 'scripted-process.js'), ...limits });
  onTestFinished(() => child.close());
  return async (order, urgency = 'person') =>
    (await child.call({ task: 'embedding', files: {}, input: [order] }, urgency)).output;
}

it.each(['hang', 'crash'])('starts a new process after a %s', async (order) => {
  const call = start({ call: 200, firstCall: 5000 });
  const first = await call('work');
  await expect(call(order)).rejects.toThrow('hung or crashed');
  expect(await call('work')).not.toBe(first);
});

it('serves a person before the background work that is waiting', async () => {
  const [call, served] = [start(), []];
  await Promise.all(
    ['background', 'background', 'background', 'person'].map((urgency) =>
      call('work', urgency).then(() => served.push(urgency)),
    ),
  );
  expect(served.indexOf('person')).toBe(1);
});

it('ends the process when it has long been idle', async () => {
  const pid = await start({ idle: 100 })('work');
  await expect
    .poll(
      () => {
        try {
          return process.kill(pid, 0);
        } catch {
          return false;
        }
      },
      { timeout: 10_000 },
    )
    .toBe(false);
});

it('ends a process that only background work has used, and keeps one that a person has', async () => {
  const limits = { idleInBackground: 100 };
  const forPerson = start(limits);
  const kept = await forPerson('work');
  await forPerson('work', 'background');
  const ended = await start(limits)('work', 'background');
  await vi.waitFor(() => expect(() => process.kill(ended, 0)).toThrow('ESRCH'), { timeout: 10_000 });
  expect(await forPerson('work')).toBe(kept);
});
