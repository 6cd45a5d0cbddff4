import { uniqBy } from 'es-toolkit';
import type { Context } from '@/lib/context/context';
import { newId, unguessable } from '@/lib/core/ids';
import { canMail } from '@/lib/core/mail';
import type { Db } from '@/lib/db/client';
import type { Subscription } from '@/lib/db/generated/client';
import { select, sql } from '@/lib/db/sql';
import { endOfLog } from '@/lib/events/events';
import { recordTroubles } from './record-message';

const ADMINS = { role: 'admin', disabled: false } as const;

/** Mail goes by an alert of its own, so that its link to unsubscribe ends nothing else. It is made once, so that ending it holds. */
async function subscribeAdminsByMail(tx: Db): Promise<void> {
  const admins = await tx.user.updateManyAndReturn({
    where: { ...ADMINS, troubleMailMade: false },
    data: { troubleMailMade: true },
    select: { id: true },
  });
  for (const { id: userId } of admins) {
    const alert = { userId, about: 'troubles', channel: 'email' };
    if ((await tx.subscription.count({ where: alert })) > 0) continue;
    await tx.subscription.create({
      data: { ...alert, id: newId(), leaveKey: unguessable(), cursor: await endOfLog(tx) },
    });
  }
}

/** One subscription for each mailbox and each webhook, however many share it. */
async function channelsOfAdmins(tx: Db): Promise<Subscription[]> {
  const subscriptions = await tx.subscription.findMany({
    where: { user: ADMINS, pausedBecause: null, OR: [{ about: 'troubles' }, { url: { not: null } }] },
    orderBy: { id: 'asc' },
  });
  return uniqBy(subscriptions, ({ url, userId }) => url ?? userId);
}

/** Records a message for each channel that has not heard of a present trouble. Any number of processes may call it at once. */
export async function tellAdmins(context: Context): Promise<void> {
  if ((await context.db.trouble.count()) === 0) return;
  await context.transaction(async (tx) => {
    if (canMail(context.settings)) await subscribeAdminsByMail(tx);
    for (const { id } of await channelsOfAdmins(tx)) {
      const untold = await select<{ troubleId: string }>(
        tx,
        sql`INSERT INTO alerted (subscription_id, subject_id) SELECT ${id}, id FROM troubles ORDER BY id
            ON CONFLICT DO NOTHING RETURNING subject_id AS "troubleId"`,
      );
      const troubleIds = untold.map(({ troubleId }) => troubleId);
      if (troubleIds.length > 0) await recordTroubles(tx, context, id, troubleIds);
    }
  });
}
