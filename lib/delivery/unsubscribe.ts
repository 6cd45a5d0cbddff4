import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { SCHEDULED } from './subscription-schema';

export const UNKNOWN_LEAVE_LINK =
  'Nothing was ended, since no alert or digest has this link. It may have been cut short in copying.';

export function unsubscribe(
  { transaction }: Context,
  which: { id: string; userId: string } | { leaveKey: string },
): Promise<void> {
  return transaction(async (tx) => {
    const ending = await tx.subscription.findMany({ where: which, select: { leaveKey: true } });
    await tx.endedSubscription.createMany({ data: ending, skipDuplicates: true });
    await tx.subscription.deleteMany({ where: which });
  });
}

/** What the link with this key would end, or that it has ended, or that it is no link of this desk's. */
export async function leaveLinkState(db: Db, leaveKey: string): Promise<'alert' | 'digest' | 'ended' | 'unknown'> {
  const subscription = await db.subscription.findUnique({ where: { leaveKey } });
  if (subscription) return SCHEDULED.includes(subscription.about) ? 'digest' : 'alert';
  const ended = await db.endedSubscription.findUnique({ where: { leaveKey } });
  return ended ? 'ended' : 'unknown';
}

/** It may be repeated, but never succeeds for a link that has ended nothing. */
export async function unsubscribeByLink(context: Context, leaveKey: string): Promise<void> {
  const state = await leaveLinkState(context.db, leaveKey);
  if (state === 'unknown') throw new BroadsheetError('not_found', UNKNOWN_LEAVE_LINK);
  await unsubscribe(context, { leaveKey });
}
