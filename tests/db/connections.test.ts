import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { insertRows } from '@/lib/db/insert-rows';
import { withLease } from '@/lib/db/leases';
import { execute } from '@/lib/db/sql';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });
const query = (...args) => desk.database.pool.query(...args);
const times = (count, work) => Array.from({ length: count }, (_, index) => work(index));
const has = async (id) => (await query('SELECT FROM scratch WHERE id = $1', [id])).rowCount === 1;

beforeAll(() => query('CREATE TABLE scratch (id int PRIMARY KEY, body bytea)'));

it('gives each of many connections its own answer', async () => {
  const replies = await Promise.all(times(300, (n) => query('SELECT $1::int AS n', [n])));
  expect(replies.map(({ rows }) => rows[0].n)).toEqual(times(300, (n) => n));
});

it('reports every duplicate insert', async () => {
  const results = await Promise.allSettled(times(100, (n) => query('INSERT INTO scratch VALUES ($1)', [n % 10])));
  expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(times(90, () => '23505'));
});

it('keeps transactions apart when some commit and some fail', async () => {
  await Promise.allSettled(
    times(20, (n) =>
      desk.transaction(async (tx) => {
        await tx.$executeRaw`INSERT INTO scratch VALUES (${100 + n})`;
        await tx.$queryRaw`SELECT 1 / ${n % 2}::int`;
      }),
    ),
  );
  expect(await Promise.all(times(20, (n) => has(100 + n)))).toEqual(times(20, (n) => n % 2 === 1));
});

it('rolls back a connection that drops in a transaction', async () => {
  const client = await desk.database.pool.connect();
  await client.query('BEGIN; INSERT INTO scratch VALUES (200)');
  const seen = has(200);
  client.connection.stream.destroy();
  client.release(true);
  expect(await seen).toBe(false);
  expect((await query('INSERT INTO scratch VALUES (200)')).rowCount).toBe(1);
});

it('carries 20 MB each way', async () => {
  const body = randomBytes(20_000_000);
  await query('INSERT INTO scratch VALUES (300, $1)', [body]);
  expect((await query('SELECT body FROM scratch WHERE id = 300')).rows[0].body.equals(body)).toBe(true);
});

it('lets no more hold a lease than it has keys, and frees it after a failure', async () => {
  let [holding, most] = [0, 0];
  const work = async () => {
    most = Math.max(most, (holding += 1));
    await sleep(30);
    holding -= 1;
    throw new Error('failed');
  };
  await Promise.allSettled(times(6, () => withLease(desk, ['a', 'b'], work)));
  expect([1, 2]).toContain(most);
  expect(await desk.db.lease.count()).toBe(0);
});

it('takes over a lease that has lapsed', async () => {
  await desk.db.lease.create({ data: { key: 'lapsed', holder: 'dead', until: new Date(0) } });
  expect(await withLease(desk, ['lapsed'], async () => 'mine')).toBe('mine');
});

it('stops the work of a lease that was lost, and commits none of it', async () => {
  const work = withLease(desk, ['stolen'], async (held, lost) => {
    await desk.db.lease.update({ where: { key: 'stolen' }, data: { holder: 'another' } });
    await held.transaction((tx) => tx.$executeRaw`INSERT INTO scratch VALUES (400)`).catch(() => {});
    return lost.aborted;
  });
  expect([await work, await has(400)]).toEqual([true, false]);
});

it('signals the loss as soon as a renewal fails', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const work = withLease(desk, ['unrenewed'], async (_, lost) => {
    await desk.db.lease.delete({ where: { key: 'unrenewed' } });
    vi.advanceTimersToNextTimer();
    await sleep(20_000, null, { signal: lost });
  });
  await expect(work).rejects.toMatchObject({ cause: { code: 'unavailable' } });
});

it('inserts many rows as one value, with bytes, gaps and broken characters', async () => {
  await query('CREATE TABLE many (id int, some_bytes bytea, words text)');
  const rows = [
    { id: 1, someBytes: Buffer.from([0, 92, 255]) },
    { id: 2, words: "'); -- \\ \ud800" },
  ];
  await execute(desk.db, insertRows('many', rows));
  expect((await query('SELECT * FROM many ORDER BY id')).rows).toEqual([
    { id: 1, some_bytes: rows[0].someBytes, words: null },
    { id: 2, some_bytes: null, words: "'); -- \\ \ufffd" },
  ]);
});
