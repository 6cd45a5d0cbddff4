import type { Context } from '@/lib/core/context';

/** Queues the rebuild that a migration asked for, so that stored articles gain what a new release reads in them. */
export async function finishUpgrade({ db, transaction, queue }: Context): Promise<void> {
  if ((await db.upgradeStep.count()) === 0) return;
  await transaction(async (tx) => {
    if ((await tx.upgradeStep.deleteMany()).count > 0) await queue.send(tx, 'rebuild', [{}], { priority: -1 });
  });
}
