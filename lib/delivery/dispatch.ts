import { setTimeout as sleep } from 'node:timers/promises';
import { hasRole } from '@/lib/auth/roles';
import type { Person } from '@/lib/auth/viewer';
import type { Context } from '@/lib/context/context';
import { SECOND } from '@/lib/core/time';
import { isFull } from '@/lib/db/disk-room';
import type { Subscription } from '@/lib/db/generated/client';
import { type Cursor, endOfLog } from '@/lib/events/events';
import { nextDigestAt } from './digest-times';
import { takeNews } from './find-news';
import { recordAlert, recordDigest } from './record-message';
import { type Alert, ALERTS, SCHEDULED } from './subscription-schema';

const LOOK_EVERY = 3 * SECOND;

/** The cursor and the due time move only from where they were read, so of several workers one records the message. */
function advance(
  context: Context,
  subscription: Subscription & { user: Person & { disabled: boolean } },
  end: Cursor,
  now: Date,
): Promise<void> {
  const { id, about, cursor, nextAt, user, pausedBecause } = subscription;
  const isScheduled = SCHEDULED.includes(about);
  return context.transaction(async (tx) => {
    const moved = await tx.subscription.updateMany({
      where: { id, cursor, nextAt },
      data: isScheduled ? { nextAt: nextDigestAt(subscription, now) } : { cursor: end },
    });
    if (moved.count === 0 || user.disabled) return;
    if (isScheduled) {
      if (!pausedBecause) await recordDigest(tx, context, id, now);
      return;
    }
    const news = hasRole(user, ALERTS[about as Alert].role) ? await takeNews(tx, subscription, end) : [];
    if (news.length > 0) await recordAlert(tx, context, id, news);
  });
}

/** Records a message for each alert that has news and each digest that is due. Any number of processes may call it at once. */
export async function dispatch(context: Context, now = new Date(), { withStates = true } = {}): Promise<void> {
  const end = await endOfLog(context.db);
  const due = await context.db.subscription.findMany({
    where: {
      OR: [
        { nextAt: { lte: now } },
        { about: { notIn: SCHEDULED }, cursor: { lt: end } },
        { about: { in: withStates ? ['proposals', 'sources'] : [] } },
      ],
    },
    include: { user: { select: { id: true, email: true, role: true, disabled: true } } },
  });
  for (const subscription of due)
    await advance(context, subscription, Math.max(end, subscription.cursor), now).catch((err: unknown) =>
      context.log.warn({ err, subscription: subscription.id }, 'A subscription could not be read'),
    );
}

/** Gives the function that stops it. */
export function startDispatch(context: Context): () => Promise<void> {
  const stopping = new AbortController();
  const running = (async () => {
    for (let looks = 0; await sleep(LOOK_EVERY, true, stopping).catch(() => false); looks += 1)
      if (!isFull(context.settings))
        await dispatch(context, new Date(), { withStates: looks % 6 === 0 }).catch((err: unknown) =>
          context.log.debug({ err }, 'Subscriptions could not be read'),
        );
  })();
  return () => {
    stopping.abort();
    return running;
  };
}
