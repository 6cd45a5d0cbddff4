import { Webhook } from 'standardwebhooks';
import type { Context } from '@/lib/context/context';
import { isBroadsheetError } from '@/lib/core/errors';
import { localLinksNotice } from '@/lib/core/local-links-notice';
import { sendMail } from '@/lib/core/mail';
import { siteUrl } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import type { Subscription } from '@/lib/db/generated/client';
import { addToTally } from '@/lib/db/tallies';
import type { PostReply } from '@/lib/fetch/create-fetcher';
import { oneLine, storable } from '@/lib/text/strings';
import { chatServiceAt } from './chat-services';
import { fitted, type Letter } from './letter';
import { asMailHtml, asPlainText, type Sealed, sealed } from './render';

export interface Refusal {
  /** A `bad_message` may also come from a dead address: Mattermost and Teams answer 400 for a deleted webhook. */
  kind: 'dead_address' | 'bad_message' | 'failed';
  reason: string;
  /** When the receiver asked us to try again. */
  retryAt?: Date;
}

/** `sent` is as much of the letter as the receiver had room for. */
export type DeliveryOutcome = { kind: 'taken'; sent: Letter } | Refusal;

/** A subscription, or somebody who gets one message and so has nothing to leave. */
export type Receiver = Partial<Pick<Subscription, 'id' | 'url' | 'secret' | 'leaveKey'>> & {
  channel: string;
  user: { email: string };
};

export interface Envelope {
  id: string;
  kind: string;
  createdAt: Date;
  /** The page that shows what the receiver has no room for. */
  restPath: string;
}

const DEAD_ADDRESS = [401, 403, 404, 410];
const BAD_MESSAGE = [400, 413, 422];

function kindOfRefusal(status: number): Refusal['kind'] {
  if (DEAD_ADDRESS.includes(status)) return 'dead_address';
  return BAD_MESSAGE.includes(status) ? 'bad_message' : 'failed';
}

function outcomeOf({ status, reason, retryAt }: PostReply, sent: Letter): DeliveryOutcome {
  if (status < 300) return { kind: 'taken', sent };
  const said = oneLine(storable(reason));
  return {
    kind: kindOfRefusal(status),
    reason: `The receiver answered ${status}${status < 400 ? ', and redirects are not followed' : ''}.${said && ` It said: ${said}`}`,
    retryAt: retryAt ?? undefined,
  };
}

async function sendByChannel(
  { settings, fetcher }: Context,
  receiver: Receiver,
  { id, kind, createdAt, restPath }: Envelope,
  letter: Letter,
): Promise<DeliveryOutcome> {
  const site = siteUrl(settings);
  const wordsOf = (part: Letter): Sealed => ({
    ...sealed(part, site),
    notice: localLinksNotice(settings) || undefined,
  });
  const words = wordsOf(letter);
  if (receiver.channel === 'email') {
    const leaveUrl = receiver.leaveKey && `${site}/api/unsubscribe/${receiver.leaveKey}`;
    const headers = {
      ...(leaveUrl && { 'List-Unsubscribe': `<${leaveUrl}>`, 'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click' }),
      'Auto-Submitted': 'auto-generated',
    };
    const [first, second] = words.sections.flatMap(({ items }) => items);
    const subject = ['alert', 'trouble'].includes(kind) && first && !second ? first.title : words.subject;
    await sendMail(settings, receiver.user.email, {
      subject,
      text: asPlainText(words, leaveUrl),
      html: asMailHtml(words, leaveUrl),
      headers,
      messageId: `<${id}@${new URL(site).hostname}>`,
    });
    return { kind: 'taken', sent: letter };
  }
  const url = receiver.url ?? '';
  const asJson = { 'content-type': 'application/json' };
  if (!receiver.secret) {
    const service = chatServiceAt(url);
    const bodyOf = (part: Letter): string => JSON.stringify(service.body(wordsOf(part)));
    const sent = fitted(letter, restPath, (part) => bodyOf(part).length <= service.maxLength);
    return outcomeOf(await fetcher.post(url, bodyOf(sent), asJson), sent);
  }
  const body = JSON.stringify({
    type: `broadsheet.${kind}`,
    timestamp: createdAt,
    data: { subscriptionId: receiver.id, ...words },
  });
  const now = new Date();
  const signed = {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / SECOND)),
    'webhook-signature': new Webhook(receiver.secret).sign(id, now, body),
  };
  return outcomeOf(await fetcher.post(url, body, { ...asJson, ...signed }), letter);
}

/** One try, by the receiver's channel. A receiver that cannot be reached may come back; a setting that bars it will not. */
export async function transmit(
  context: Context,
  receiver: Receiver,
  envelope: Envelope,
  letter: Letter,
): Promise<DeliveryOutcome> {
  const outcome = await sendByChannel(context, receiver, envelope, letter).catch((error: unknown): Refusal => {
    if (!isBroadsheetError(error)) throw error;
    return { kind: error.code === 'fetch_failed' ? 'failed' : 'dead_address', reason: error.message };
  });
  // To throw here would have a message that was taken sent again.
  await addToTally(context.db, 'messages', outcome.kind).catch((err: unknown) =>
    context.log.debug({ err }, 'A message could not be counted'),
  );
  return outcome;
}
