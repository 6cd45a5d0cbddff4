import { checkpointUnlessDamaged } from '@/lib/archive/log/proofs';
import type { AskContext } from '@/lib/ask/ask';
import type { Person } from '@/lib/auth/viewer';
import type { Context } from '@/lib/context/context';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import { canMail, sendMail } from '@/lib/core/mail';
import { siteUrl } from '@/lib/core/settings';
import { DAY, fromNow, HOUR, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Message, Subscription } from '@/lib/db/generated/client';
import { withLease } from '@/lib/db/leases';
import type { JobHandler } from '@/lib/queue/jobs';
import { compose } from './compose';
import { inert, messagePath } from './letter';
import { withAnswer } from './standing-question';
import { type Refusal, transmit } from './transmit';

/** Order is kept through a blip of about half a minute. After that, a refused message lets the others pass. */
export const TRIES_IN_ORDER = 3;
/** About an hour of refusals. */
export const MOST_TRIES = 40;
/** This many messages refused as bad, with none taken since, show that the fault is the receiver's. */
export const MOST_BAD_IN_A_ROW = 3;
const LONGEST_WAIT = 90 * SECOND;

type Addressed = Subscription & { user: Person & { disabled: boolean } };

/** The oldest first, and then those that have lost their place, the least tried first. */
async function waitingInTurn(db: Db, subscriptionId: string): Promise<{ id: string }[]> {
  const waiting = await db.message.findMany({
    where: { subscriptionId, state: 'waiting' },
    select: { id: true, tries: true },
    orderBy: { id: 'asc' },
  });
  const inOrder = waiting.filter(({ tries }) => tries < TRIES_IN_ORDER);
  const passed = waiting.filter(({ tries }) => tries >= TRIES_IN_ORDER);
  return [...inOrder, ...passed.sort((a, b) => a.tries - b.tries)];
}

/** Gives the refusal, if there was one. */
async function sendMessage(context: AskContext, subscription: Addressed, waiting: Message): Promise<Refusal | null> {
  const { db } = context;
  const where = { id: waiting.id };
  const { disabled } = subscription.user;
  const message = waiting.kind === 'question' && !disabled ? await withAnswer(context, subscription, waiting) : waiting;
  const letter = disabled ? null : await compose(db, subscription, message);
  if (!letter) {
    await db.message.updateMany({ where, data: { state: 'dropped', lastError: null } });
    return null;
  }
  const isAdminsDigest = message.kind === 'digest' && subscription.user.role === 'admin';
  const checkpoint = (isAdminsDigest && (await checkpointUnlessDamaged(db))) || undefined;
  const envelope = { ...message, restPath: messagePath(message) };
  const outcome = await transmit(context, subscription, envelope, { ...letter, checkpoint });
  if (outcome.kind !== 'taken') return outcome;
  const shownPaths = outcome.sent.sections.flatMap(({ items }) => items.map(({ path }) => path));
  await db.message.updateMany({ where, data: { state: 'sent', lastError: null, shownPaths } });
  // The receiver works, so it was those messages that were at fault.
  await db.message.updateMany({
    where: { subscriptionId: subscription.id, state: 'refused' },
    data: { state: 'dropped' },
  });
  return null;
}

/**
 * Where the status does not tell whether the message or the receiver is at fault, the other messages do: the receiver
 * works if it took a later one, and does not if it has refused a second for a day.
 */
async function afterRefusal(
  db: Db,
  message: Message,
  { kind }: Refusal,
): Promise<'retry' | 'refused' | 'dropped' | 'pause'> {
  const { id, subscriptionId, tries } = message;
  if (kind === 'bad_message') return 'refused';
  if (kind === 'dead_address') return 'pause';
  if (tries < MOST_TRIES) return 'retry';
  const takenSince = await db.message.count({ where: { subscriptionId, state: 'sent', id: { gt: id } } });
  if (takenSince > 0) return 'dropped';
  const longRefused = await db.message.count({
    where: { subscriptionId, state: 'waiting', tries: { gte: MOST_TRIES }, createdAt: { lt: fromNow(-DAY) } },
  });
  return longRefused > 1 ? 'pause' : 'retry';
}

function nextTryAt({ tries }: Message): Date {
  if (tries >= MOST_TRIES) return fromNow(HOUR);
  return fromNow(Math.min(LONGEST_WAIT, 5 * SECOND * 2 ** tries));
}

async function pause({ db, settings, log }: Context, subscription: Addressed, reason: string): Promise<void> {
  await db.subscription.updateMany({ where: { id: subscription.id }, data: { pausedBecause: reason } });
  await db.message.updateMany({
    where: { subscriptionId: subscription.id, state: 'refused' },
    data: { state: 'waiting' },
  });
  if (subscription.channel === 'email' || !canMail(settings)) return;
  await sendMail(settings, subscription.user.email, {
    subject: 'One of your Broadsheet alerts or digests has stopped',
    text: `${inert(reason)}\n\nIts news is kept. Start it again at ${siteUrl(settings)}/alerts`,
  }).catch((error: unknown) => log.warn({ err: error }, 'The owner of a paused subscription could not be told'));
}

/** Sends a subscription's waiting messages, each under its one id however often it is tried. */
export function sendWaiting(context: AskContext, subscriptionId: string): Promise<void> {
  const { db, log } = context;
  return withLease(context, [`deliver ${subscriptionId}`], async () => {
    const subscription = await db.subscription.findFirst({
      where: { id: subscriptionId, pausedBecause: null },
      include: { user: { select: { id: true, email: true, role: true, disabled: true } } },
    });
    if (!subscription) return;
    const { waitUntil } = subscription;
    if (waitUntil && waitUntil > new Date())
      throw new BroadsheetError('unavailable', 'The receiver asked us to wait.', { retryAt: waitUntil });
    for (const { id } of await waitingInTurn(db, subscriptionId)) {
      // From its first try on, nothing more joins it.
      const [message] = await db.message.updateManyAndReturn({ where: { id }, data: { tries: { increment: 1 } } });
      if (!message) return;
      const refusal = await sendMessage(context, subscription, message);
      if (!refusal) continue;
      const { reason, retryAt } = refusal;
      await db.message.updateMany({ where: { id }, data: { lastError: reason } });
      if (retryAt) await db.subscription.updateMany({ where: { id: subscriptionId }, data: { waitUntil: retryAt } });
      const next = await afterRefusal(db, message, refusal);
      if (next === 'retry')
        throw new BroadsheetError('unavailable', reason, { retryAt: retryAt ?? nextTryAt(message) });
      if (next === 'pause') return pause(context, subscription, reason);
      await db.message.updateMany({ where: { id }, data: { state: next } });
      log.warn({ reason, subscription: subscriptionId }, 'A receiver did not take a message');
    }
    // Only now, so that messages which really are bad cannot keep a later one from showing that the receiver works.
    const refused = await db.message.findMany({ where: { subscriptionId, state: 'refused' }, orderBy: { id: 'desc' } });
    if (refused.length >= MOST_BAD_IN_A_ROW) await pause(context, subscription, refused[0]?.lastError ?? '');
  });
}

/** Tries at once, for somebody who waits to hear. Throws the reason unless the message was taken. */
export async function confirmDelivery(context: AskContext, subscriptionId: string, messageId: string): Promise<void> {
  const refusal = await sendWaiting(context, subscriptionId).catch((error: unknown) => {
    if (!isBroadsheetError(error)) throw error;
    return error.message;
  });
  const message = await context.db.message.findUnique({ where: { id: messageId } });
  if (message?.state === 'sent') return;
  const reason = message?.lastError ?? refusal ?? (message?.state === 'dropped' ? 'There was nothing to send.' : '');
  throw new BroadsheetError('fetch_failed', `It has not arrived. ${reason}`.trim());
}

export const DELIVER_JOB: JobHandler<'deliver', AskContext> = {
  concurrency: 16,
  run: (context, [{ subscriptionId }]) => sendWaiting(context, subscriptionId),
};
