import { once } from 'node:events';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { BroadsheetError } from '@/lib/core/errors';
import { fromNow, HOUR, SECOND } from '@/lib/core/time';
import {
  countPendingJobs,
  queueStates,
  requeueUnfinishedWork,
  retryFailingJobs,
  touchJobs,
} from '@/lib/queue/job-table';
import { startWorker } from '@/lib/queue/start-worker';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });
const send = (db, ids, options) =>
  desk.queue.send(
    db,
    'page',
    ids.map((articleId) => ({ articleId })),
    options,
  );
const jobs = async () => (await desk.database.pool.query('SELECT * FROM pgboss.job')).rows;
const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

function work(run, options) {
  const stop = startWorker(desk, 'page', { concurrency: 1, run: (_, ...rest) => run(...rest), ...options });
  onTestFinished(stop);
  return stop;
}

const putOff = (wait) => new BroadsheetError('rate_limited', 'Later.', { retryAt: fromNow(wait) });

beforeEach(() => desk.database.pool.query('DELETE FROM pgboss.job'));

it('keeps a job only if its transaction commits', async () => {
  await desk.transaction((tx) => send(tx, ['kept']));
  const failing = desk.transaction((tx) => send(tx, ['lost']).then(() => Promise.reject(new Error('undone'))));
  await expect(failing).rejects.toThrow('undone');
  expect((await jobs()).map(({ data }) => data.articleId)).toEqual(['kept']);
});

it('runs higher priorities first, and a job sent `once` only once', async () => {
  await send(desk.db, ['low', 'low'], { once: true, priority: -1 });
  await send(desk.db, ['high', 'high']);
  const done = [];
  work(async ([{ articleId }]) => done.push(articleId));
  await eventually(jobs).toEqual([]);
  expect(done).toEqual(['high', 'high', 'low']);
});

it('gives each job to one of several workers', async () => {
  const [ids, done] = [Array.from({ length: 60 }, (_, n) => `${n + 10}`), []];
  for (const batch of [1, 3, 7])
    work(async (some) => done.push(...some.map((job) => job.articleId)), { batch, concurrency: 2 });
  await send(desk.db, ids);
  await eventually(jobs).toEqual([]);
  expect(done.sort()).toEqual(ids);
});

it("tries a failed job again, and keeps none of the error's words", async () => {
  const run = vi.fn().mockRejectedValueOnce(new Error('outside text'));
  work(run);
  await send(desk.db, ['flaky']);
  await eventually(() => queueStates(desk.db)).toEqual([{ name: 'page', pending: 0, later: 1, failing: 1 }]);
  expect(JSON.stringify(await jobs())).not.toContain('outside text');
  await retryFailingJobs(desk.db, 'page');
  await eventually(jobs).toEqual([]);
  expect(run).toHaveBeenCalledTimes(2);
});

it('gives back a job that reaches a worker after it has stopped', async () => {
  const registering = vi.spyOn(desk.queue.boss, 'work');
  onTestFinished(() => registering.mockRestore());
  const run = vi.fn();
  const stop = work(run);
  await eventually(() => registering.mock.calls).toHaveLength(1);
  await stop();
  await send(desk.db, ['late']);
  const [[, , takeJobs]] = registering.mock.calls;
  await takeJobs(await desk.queue.boss.fetch('page'));
  expect(run).not.toHaveBeenCalled();
  expect(await jobs()).toMatchObject([{ state: 'retry', output: null }]);
});

it('puts a job off without counting a failure', async () => {
  work(() => Promise.reject(putOff(HOUR)));
  await send(desk.db, ['later']);
  await eventually(() => queueStates(desk.db)).toEqual([{ name: 'page', pending: 0, later: 1, failing: 0 }]);
});

it('still counts a job as pending while it is put off for a moment', async () => {
  work(() => Promise.reject(putOff(4 * SECOND)));
  await send(desk.db, ['soon']);
  await eventually(jobs).toMatchObject([{ state: 'retry' }]);
  expect(await countPendingJobs(desk.db)).toBe(1);
});

it('sends a job that was put off to the back of the line', async () => {
  await send(desk.db, ['stubborn']);
  await send(desk.db, ['patient']);
  const run = vi.fn(async ([{ articleId }]) => articleId === 'stubborn' && Promise.reject(putOff(-SECOND)));
  work(run);
  await expect.poll(() => run.mock.calls.some(([[job]]) => job.articleId === 'patient'), { timeout: 5000 }).toBe(true);
});

it('hands back the job in hand when it is stopped', async () => {
  const stop = work((_, signal) => once(signal, 'abort').then(() => signal.throwIfAborted()));
  await send(desk.db, ['long']);
  await eventually(jobs).toMatchObject([{ state: 'active' }]);
  await stop();
  expect(await queueStates(desk.db)).toEqual([{ name: 'page', pending: 1, later: 0, failing: 0 }]);
});

it('takes over the job of a process that has stopped touching it, and not one that still runs', async () => {
  await send(desk.db, ['abandoned', 'running']);
  await eventually(() => desk.queue.boss.fetch('page', { batchSize: 2 })).toHaveLength(2);
  await desk.database.pool.query("UPDATE pgboss.job SET started_on = now() - interval '1 minute'");
  const [abandoned, running] = (await jobs()).map(({ id }) => id);
  expect(await touchJobs(desk.db, 'page', [running])).toEqual({ lapsed: [abandoned] });
  expect(await touchJobs(desk.db, 'page', [])).toEqual({ lapsed: [abandoned] });
});

it('supersedes the jobs that wait to try again or have given up, and no others', async () => {
  await send(desk.db, ['waiting', 'given up', 'running']);
  await eventually(() => desk.queue.boss.fetch('page', { batchSize: 3 })).toHaveLength(3);
  await desk.database.pool.query("UPDATE pgboss.job SET retry_limit = 0 WHERE data ->> 'articleId' = 'given up'");
  const failing = (await jobs()).filter(({ data }) => data.articleId !== 'running').map(({ id }) => id);
  await desk.queue.boss.fail('page', failing, { code: 'internal' });
  await send(desk.db, ['new']);
  const states = async () => (await jobs()).map(({ state }) => state).sort();

  await desk.queue.supersedeRetries(desk.db, 'notes');
  expect(await states()).toEqual(['active', 'created', 'failed', 'retry']);
  await desk.queue.supersedeRetries(desk.db, 'page');
  expect(await states()).toEqual(['active', 'created']);
});

it('queues again what a dead process had taken', async () => {
  await send(desk.db, ['orphan']);
  await desk.queue.boss.fetch('page', { ignoreStartAfter: true });
  expect(await jobs()).toMatchObject([{ state: 'active' }]);
  await requeueUnfinishedWork(desk.db);
  work(async () => {});
  await eventually(jobs).toEqual([]);
});
