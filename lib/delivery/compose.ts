import { hasRole } from '@/lib/auth/roles';
import type { Person } from '@/lib/auth/viewer';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { Message, Subscription } from '@/lib/db/generated/client';
import { alertItems } from './alert-items';
import { composeDigest } from './compose-digest';
import { spanOf } from './digest-span';
import { type Letter, messagePath } from './letter';
import { composeAnswer } from './standing-question';
import { type Alert, ALERTS } from './subscription-schema';
import { subscriptionView } from './subscriptions';

const MOST_ITEMS = 12;
const TEST_ITEM = { title: 'This is a test', summary: 'Your alerts will come this way.', credit: '', path: '/alerts' };

/** Word of a trouble may travel by any of an admin's subscriptions, and is then no message about what that one follows. */
function alertOf(subscription: Subscription, { kind }: Message): Subscription {
  return kind === 'trouble' ? { ...subscription, about: 'troubles' } : subscription;
}

/** From the archive as it is now, so that erased text is never sent. Null if nothing is left to tell. */
export async function compose(
  db: Db,
  subscription: Subscription & { user: Person },
  message: Message,
): Promise<Letter | null> {
  if (message.kind === 'trouble' && !hasRole(subscription.user, ALERTS.troubles.role)) return null;
  if (message.kind === 'question') return composeAnswer(db, message);
  const span = spanOf(message);
  if (span) return composeDigest(db, subscription, span);
  const alert = alertOf(subscription, message);
  const all = message.kind === 'test' ? [TEST_ITEM] : await alertItems(db, alert, message.subjectIds);
  if (all.length === 0) return null;
  const items = all.slice(0, MOST_ITEMS);
  if (all.length > MOST_ITEMS)
    items.push({ title: `And ${all.length - MOST_ITEMS} more`, summary: '', credit: '', path: messagePath(message) });
  const { label } = await subscriptionView(db, alert);
  return {
    subject: all.length > 1 ? `${label}: ${all.length} new` : `Alert: ${label}`,
    sections: [{ title: '', items }],
  };
}

/**
 * What a message had no room for, or all of one that was never taken. A webhook may post to a whole team, so any member
 * who holds the link may read it, if their role could have such an alert.
 */
export async function composeUnsentPart(db: Db, person: Person, pageKey: string): Promise<Letter> {
  const message = await db.message.findUnique({ where: { pageKey }, include: { subscription: true } });
  if (!message)
    throw new BroadsheetError(
      'erased',
      'No message has this link. It was cut short in copying, its subscription has ended, or it is over 30 days old.',
    );
  const subscription = alertOf(message.subscription, message);
  if (message.kind === 'question')
    return (await composeAnswer(db, message)) ?? { subject: subscription.query, sections: [] };
  const span = spanOf(message);
  if (span) return composeDigest(db, subscription, span);
  const { role } = ALERTS[subscription.about as Alert];
  if (!hasRole(person, role)) throw new BroadsheetError('forbidden', `That alert needs the ${role} role.`);
  const all = await alertItems(db, subscription, message.subjectIds);
  const items = all.filter(({ path }) => !message.shownPaths.includes(path));
  const { label } = await subscriptionView(db, subscription);
  return { subject: `${label}: ${items.length} more`, sections: [{ title: '', items }] };
}
