import { expect, it } from 'vitest';
import { finishUpgrade } from '@/lib/upkeep/finish-upgrade';
import { getStatus } from '@/lib/upkeep/status';
import { useDesk } from '../support/desk';

const desk = useDesk({}, { workers: false });

it("counts an upgrade's rebuild as pending, before and after it is queued", async () => {
  expect((await getStatus(desk)).pendingJobs).toBe(0);
  await desk.database.pool.query("INSERT INTO upgrade_steps VALUES ('rebuild')");
  expect((await getStatus(desk)).pendingJobs).toBe(1);
  await finishUpgrade(desk);
  expect((await getStatus(desk)).pendingJobs).toBe(1);
});
