import type { Context } from '@/lib/context/context';
import { newId } from '@/lib/core/ids';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Prisma } from '@/lib/db/generated/client';
import { nextDigestSpan } from './digest-span';

/** An alert waits this long for the rest of its burst. */
const GATHERING = 2 * SECOND;
const BETWEEN_ALERTS = 15 * SECOND;

type NewMessage = Omit<Prisma.MessageUncheckedCreateInput, 'id'>;

async function queueMessage(tx: Db, { queue }: Context, message: NewMessage, startAfter?: Date): Promise<string> {
  const { id, subscriptionId } = await tx.message.create({ data: { id: newId(), ...message } });
  await queue.send(tx, 'deliver', [{ subscriptionId }], { startAfter });
  return id;
}

/** It joins an alert that has not been tried yet, if there is one. */
export async function recordAlert(
  tx: Db,
  context: Context,
  subscriptionId: string,
  subjectIds: string[],
): Promise<void> {
  const last = await tx.message.findFirst({ where: { subscriptionId, kind: 'alert' }, orderBy: { id: 'desc' } });
  if (last) {
    const joined = await tx.message.updateMany({
      where: { id: last.id, state: 'waiting', tries: 0 },
      data: { subjectIds: { push: subjectIds } },
    });
    if (joined.count > 0) return;
  }
  const startAfter = new Date(Math.max(Date.now() + GATHERING, (last?.createdAt.getTime() ?? 0) + BETWEEN_ALERTS));
  await queueMessage(tx, context, { subscriptionId, kind: 'alert', subjectIds }, startAfter);
}

/** For a digest or a standing question. `tx` must have updated the subscription, whose row lock keeps two digests from covering the same span. */
export async function recordDigest(tx: Db, context: Context, subscriptionId: string, now: Date): Promise<string> {
  const where = { id: subscriptionId };
  const subscription = await tx.subscription.findUniqueOrThrow({ where });
  const span = await nextDigestSpan(tx, subscription, now);
  await tx.subscription.update({ where, data: { coveredUntil: span.periodTo, cursor: span.untilEvent } });
  return queueMessage(tx, context, { subscriptionId, kind: subscription.about, ...span });
}

export function recordTest(tx: Db, context: Context, subscriptionId: string): Promise<string> {
  return queueMessage(tx, context, { subscriptionId, kind: 'test' });
}

export function recordTroubles(
  tx: Db,
  context: Context,
  subscriptionId: string,
  troubleIds: string[],
): Promise<string> {
  return queueMessage(tx, context, { subscriptionId, kind: 'trouble', subjectIds: troubleIds });
}
