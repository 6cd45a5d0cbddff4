import { raiseTombstones } from '@/lib/archive/tombstones';
import type { Context } from '@/lib/context/context';
import { groupBy } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { finishErasures } from '../erase';
import type { ErasureNote } from './erasure-notes';

/** Erases again inside the transaction of a restore, so that the text is never there to be read. */
export async function repeatErasures(tx: Db, context: Context, notes: ErasureNote[]): Promise<void> {
  for (const { userId, reason, targets, entries } of notes) {
    // The admin's account, like what they erased, may be younger than the backup.
    const admin = userId ? await tx.user.findUnique({ where: { id: userId }, select: { id: true } }) : null;
    for (const [what, alike] of groupBy(targets, (target) => target.what)) {
      const ids = alike.map(({ id }) => id);
      await raiseTombstones(tx, what === 'original' ? 'content' : what, ids, { userId: admin?.id ?? null, reason });
    }
    await tx.erasedEntry.createMany({ data: entries, skipDuplicates: true });
  }
  await finishErasures({ ...context, db: tx, transaction: (work) => work(tx) });
}
