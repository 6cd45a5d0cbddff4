import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { execute, select, sql } from '@/lib/db/sql';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });

async function rowsExpected() {
  const [plan] = await select(desk.db, sql`EXPLAIN (FORMAT JSON) SELECT * FROM offers WHERE approved`);
  return plan['QUERY PLAN'][0].Plan['Plan Rows'];
}

it('has the planner know of a change in bulk as soon as it commits', async () => {
  await execute(desk.db, sql`CREATE TABLE offers AS SELECT id, false AS approved FROM generate_series(1, 5000) id`);
  await execute(desk.db, sql`ANALYZE offers`);
  expect(await rowsExpected()).toBe(1);
  await desk.transaction(async (tx) => {
    await execute(tx, sql`UPDATE offers SET approved = true WHERE id <= 2000`);
    // It stands for the rest of an approval's work.
    await sleep(100);
  });
  expect(await rowsExpected()).toBe(2000);
});
