import type { Context } from '@/lib/context/context';
import { select, sql } from '@/lib/db/sql';
import { KEYS_STEP } from './close-keyed-sources';

/** Queues the work that a migration asked for: a whole rebuild, another pass of the denylist, or what visitors may see. */
export async function finishUpgrade({ db, transaction, queue }: Context): Promise<void> {
  if ((await db.upgradeStep.count()) === 0) return;
  await transaction(async (tx) => {
    const steps = await select<{ name: string }>(
      tx,
      sql`DELETE FROM upgrade_steps WHERE name <> ${KEYS_STEP} RETURNING name`,
    );
    if (steps.some(({ name }) => name === 'visibility')) await queue.send(tx, 'visibility', [{}], { once: true });
    const jobs = steps
      .filter(({ name }) => name !== 'visibility')
      .map(({ name }) => (name === 'denylist' ? { namesAfter: '' } : { after: undefined }));
    await queue.send(tx, 'rebuild', jobs, { priority: -1 });
  });
}
