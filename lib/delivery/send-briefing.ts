// A briefing is sent once, while its author waits to hear. It is no subscription, so nothing is tried again.
import { z } from 'zod';
import { spend } from '@/lib/auth/rate-limit';
import { hasRole } from '@/lib/auth/roles';
import type { Person } from '@/lib/auth/viewer';
import type { BriefingPeriod } from '@/lib/briefings/make-briefing';
import { briefingPath, shareBriefing } from '@/lib/briefings/shared-briefings';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import { canMail } from '@/lib/core/mail';
import type { Db } from '@/lib/db/client';
import { sectionsOfLetter } from './briefing-letter';
import { checkedUrl } from './subscriptions';
import { type Receiver, transmit } from './transmit';

export const MOST_RECEIVERS = 100;

export const receiversRequest = z.object({
  memberIds: z.array(z.string().max(64)).max(MOST_RECEIVERS).default([]),
  subscriptionIds: z.array(z.string().max(64)).max(MOST_RECEIVERS).default([]),
  url: z.string().trim().max(2000).default(''),
});

export interface ReceiverChoices {
  members: { id: string; name: string }[];
  /** The webhooks that the author's alerts and digests already use. */
  channels: { id: string; name: string }[];
}

const activeMembers = (db: Db, ids?: string[]) =>
  db.user.findMany({ where: { disabled: false, id: ids && { in: ids } }, orderBy: { email: 'asc' } });

const ownChannels = (db: Db, userId: string, ids?: string[]) =>
  db.subscription.findMany({ where: { userId, url: { not: null }, id: ids && { in: ids } }, distinct: 'url' });

/** Only admins see members' addresses, so another author gets the part before the @. */
const nameOf = ({ name, email }: { name: string | null; email: string }): string => name || email.replace(/@.*/, '');

const hostOf = (url: string | null): string => URL.parse(url ?? '')?.host ?? '';

export async function receiverChoices({ db, settings }: Context, userId: string): Promise<ReceiverChoices> {
  const members = canMail(settings) ? await activeMembers(db) : [];
  const channels = await ownChannels(db, userId);
  return {
    members: members.map((member) => ({ id: member.id, name: nameOf(member) })),
    channels: channels.map(({ id, url }) => ({ id, name: `${hostOf(url)}, ending in ${url?.slice(-4)}` })),
  };
}

async function receiversOf(
  context: Context,
  person: Person,
  { memberIds, subscriptionIds, url }: z.infer<typeof receiversRequest>,
): Promise<(Receiver & { name: string })[]> {
  const members = await activeMembers(context.db, memberIds);
  const channels = await ownChannels(context.db, person.id, subscriptionIds);
  const typed = url ? [await checkedUrl(context, { channel: 'slack', url })] : [];
  return [
    ...members.map((user) => ({ channel: 'email', user, name: nameOf(user) })),
    ...channels.map((channel) => ({ ...channel, user: person, name: hostOf(channel.url) })),
    ...typed.map((address) => ({ channel: 'slack', url: address, user: person, name: hostOf(address) })),
  ];
}

/** Gives how many took it. If any did not, that is thrown, with who and why. */
export async function sendBriefing(
  context: Context,
  person: Person,
  period: BriefingPeriod,
  request: z.infer<typeof receiversRequest>,
): Promise<number> {
  const receivers = await receiversOf(context, person, request);
  if (receivers.length === 0) throw new BroadsheetError('invalid_input', 'Choose who is to get it.');
  if (!hasRole(person, 'admin')) await spend(context.db, 'sendNow', person.id);
  const briefing = await shareBriefing(context, person.id, period);
  const restPath = briefingPath(briefing);
  const author = await context.db.user.findUniqueOrThrow({ where: { id: person.id } });
  const letter = {
    subject: `${briefing.heading}, from ${nameOf(author)}`,
    sections: sectionsOfLetter(briefing.sections, restPath),
  };
  const failures: string[] = [];
  for (const receiver of receivers) {
    const outcome = await transmit(
      context,
      receiver,
      { id: newId(), kind: 'briefing', createdAt: new Date(), restPath },
      letter,
    );
    if (outcome.kind !== 'taken') failures.push(`${receiver.name}: ${outcome.reason}`);
  }
  if (failures.length === 0) return receivers.length;
  const taken = receivers.length - failures.length;
  throw new BroadsheetError('fetch_failed', `It reached ${taken} of ${receivers.length}. ${failures.join(' ')}`);
}
