import { Webhook } from 'standardwebhooks';
import type { Context } from '@/lib/core/context';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import { sendMail } from '@/lib/core/mail';
import { siteUrl } from '@/lib/core/settings';
import { fromNow, SECOND } from '@/lib/core/time';
import type { Message, Subscription } from '@/lib/db/generated/client';
import { withLease } from '@/lib/db/leases';
import type { JobHandler } from '@/lib/queue/jobs';
import { compose } from './compose';
import type { Letter } from './letter';
import { asMailHtml, asPlainText, asSlack, sealed } from './render';

/** About an hour of refusals. */
export const TRIES_BEFORE_PAUSE = 40;
const LONGEST_WAIT = 90 * SECOND;

async function transmit(
  { settings, fetcher }: Context,
  subscription: Subscription & { user: { email: string } },
  { id, kind, createdAt }: Message,
  letter: Letter,
): Promise<void> {
  const site = siteUrl(settings);
  const words = sealed(letter, site);
  if (subscription.channel === 'email') {
    const leaveUrl = `${site}/api/unsubscribe/${subscription.leaveKey}`;
    const headers = {
      'List-Unsubscribe': `<${leaveUrl}>`,
      'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      'Auto-Submitted': 'auto-generated',
    };
    const [first, second] = words.sections.flatMap(({ items }) => items);
    const subject = kind === 'alert' && first && !second ? first.title : words.subject;
    return sendMail(settings, subscription.user.email, {
      subject,
      text: asPlainText(words, leaveUrl),
      html: asMailHtml(words, leaveUrl),
      headers,
      messageId: `<${id}@${new URL(site).hostname}>`,
    });
  }
  const body = JSON.stringify(
    subscription.secret
      ? { type: `broadsheet.${kind}`, timestamp: createdAt, data: { subscriptionId: subscription.id, ...words } }
      : asSlack(words),
  );
  const now = new Date();
  const signed = subscription.secret && {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / SECOND)),
    'webhook-signature': new Webhook(subscription.secret).sign(id, now, body),
  };
  const status = await fetcher.post(subscription.url ?? '', body, { 'content-type': 'application/json', ...signed });
  if (status >= 300)
    throw new BroadsheetError(
      status === 410 ? 'erased' : 'fetch_failed',
      `The receiver answered ${status}${status < 400 ? ', and redirects are not followed' : ''}.`,
    );
}

/** Sends a subscription's waiting messages in order, each under its one id however often it is tried. */
export function sendWaiting(context: Context, subscriptionId: string): Promise<void> {
  const { db } = context;
  return withLease(context, [`deliver ${subscriptionId}`], async () => {
    const subscription = await db.subscription.findFirst({
      where: { id: subscriptionId, pausedBecause: null },
      include: { user: { select: { email: true, disabled: true } } },
    });
    if (!subscription) return;
    for (const { id } of await db.message.findMany({
      where: { subscriptionId, state: 'waiting' },
      select: { id: true },
      orderBy: { id: 'asc' },
    })) {
      // From its first try on, nothing more joins it.
      const [message] = await db.message.updateManyAndReturn({ where: { id }, data: { tries: { increment: 1 } } });
      if (!message) return;
      const letter = subscription.user.disabled ? null : await compose(db, subscription, message);
      try {
        if (letter) await transmit(context, subscription, message, letter);
      } catch (error) {
        if (!isBroadsheetError(error)) throw error;
        await db.message.updateMany({ where: { id }, data: { lastError: error.message } });
        if (error.code === 'fetch_failed' && message.tries % TRIES_BEFORE_PAUSE > 0)
          throw new BroadsheetError('unavailable', error.message, {
            retryAt: fromNow(Math.min(LONGEST_WAIT, 5 * SECOND * 2 ** message.tries)),
          });
        return void (await db.subscription.updateMany({
          where: { id: subscriptionId },
          data: { pausedBecause: error.message },
        }));
      }
      await db.message.updateMany({ where: { id }, data: { state: letter ? 'sent' : 'dropped', lastError: null } });
    }
  });
}

export const DELIVER_JOB: JobHandler<'deliver', Context> = {
  concurrency: 16,
  run: (context, [{ subscriptionId }]) => sendWaiting(context, subscriptionId),
};
