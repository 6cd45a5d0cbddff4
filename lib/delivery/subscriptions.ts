import { randomBytes } from 'node:crypto';
import { capitalize } from 'es-toolkit';
import { spend } from '@/lib/auth/rate-limit';
import { hasRole } from '@/lib/auth/roles';
import type { Person } from '@/lib/auth/viewer';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId, unguessable } from '@/lib/core/ids';
import { canMail, NO_MAIL } from '@/lib/core/mail';
import { WEEKDAYS } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Subscription } from '@/lib/db/generated/client';
import { listEntities } from '@/lib/entities/entities';
import { nameKey } from '@/lib/text/names/name-key';
import { endOfLog } from '@/lib/events/events';
import { getThread } from '@/lib/headlines/threads';
import { describeFollow } from '@/lib/reading/followed-searches';
import { requireWords } from '@/lib/reading/matching-articles';
import { timeZoneOf } from '@/lib/reading/time-zone';
import { getSource } from '@/lib/sources/manage-sources';
import { oneLine } from '@/lib/text/strings';
import { nextDigestAt } from './digest-times';
import { messagePath } from './letter';
import { recordDigest, recordTest } from './record-message';
import { type Alert, ALERTS, type Channel, SCHEDULED, type SubscriptionRequest } from './subscription-schema';

export const MAX_SUBSCRIPTIONS = 30;
const MESSAGES_SHOWN = 5;

const refuse = (why: string): BroadsheetError => new BroadsheetError('invalid_input', why);

export async function checkedUrl(
  { fetcher, settings }: Context,
  { channel, url }: Pick<SubscriptionRequest, 'channel' | 'url'>,
): Promise<string | null> {
  if (channel === 'email') {
    if (!canMail(settings)) throw refuse(NO_MAIL);
    return null;
  }
  if (!url || !/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw refuse("Give the webhook's address, starting with https://.");
  await fetcher.check(url);
  return url;
}

async function entityIdOf(db: Db, given: string): Promise<string> {
  if (await db.entity.findUnique({ where: { id: given } })) return given;
  const [match] = given.trim() ? (await listEntities(db, { q: given, limit: 1 })).items : [];
  if (match?.aliases.some((alias) => nameKey(alias) === nameKey(given))) return match.id;
  throw refuse(`No model, lab or name here is called "${given}". Follow it as a search instead.`);
}

async function alertOf(db: Db, person: Person, request: SubscriptionRequest) {
  const { query, entity, thread, source, publishers } = request;
  const about = request.about ?? (entity ? 'entity' : thread ? 'thread' : publishers ? 'coverage' : 'search');
  if (!hasRole(person, ALERTS[about].role))
    throw new BroadsheetError('forbidden', `That alert needs the ${ALERTS[about].role} role.`);
  if (about === 'thread') return { about, threadId: (await getThread(db, thread)).id };
  if (about === 'coverage') return { about, publishers: publishers ?? 3 };
  if (about !== 'search' && about !== 'entity') return { about };
  const sourceId = source && (await getSource(db, source)).id;
  if (about === 'entity') return { about, entityId: await entityIdOf(db, entity), sourceId };
  requireWords(query);
  return { about, query: oneLine(query), sourceId };
}

function questionOf({ question }: SubscriptionRequest): string {
  if (!question) throw refuse('Give the question, in `question`.');
  return oneLine(question);
}

async function labelOf(db: Db, subscription: Subscription): Promise<string> {
  const { about, query, publishers, every, weekday, at, timeZone } = subscription;
  const days = every === 'week' ? `${capitalize(WEEKDAYS[weekday - 1] ?? '')}s` : 'Daily';
  if (SCHEDULED.includes(about)) return `${query} ${days} at ${at}, ${timeZone}`.trim();
  if (about === 'coverage') return `Any story that ${publishers} publishers report`;
  if (['search', 'entity', 'thread'].includes(about)) return (await describeFollow(db, subscription)).label;
  return ALERTS[about as Alert].label;
}

/** What its owner may see again. A webhook's path is a secret too, so only its host is given. */
export async function subscriptionView(db: Db, subscription: Subscription) {
  const { id, about, channel, url, query, every, at, timeZone, nextAt, pausedBecause, createdAt } = subscription;
  const label = await labelOf(db, subscription);
  const messages = await db.message.findMany({
    where: { subscriptionId: id },
    select: { id: true, kind: true, state: true, tries: true, lastError: true, createdAt: true, pageKey: true },
    orderBy: { id: 'desc' },
    take: MESSAGES_SHOWN,
  });
  return {
    id,
    kind: SCHEDULED.includes(about) ? about : 'alert',
    about,
    label,
    channel: channel as Channel,
    host: url && new URL(url).host,
    query,
    every,
    at,
    timeZone,
    nextAt,
    pausedBecause,
    createdAt,
    deliveries: messages.map(({ pageKey, ...message }) => ({ ...message, path: messagePath({ pageKey }) })),
  };
}
export type SubscriptionView = Awaited<ReturnType<typeof subscriptionView>>;

/** Refuses what would send this person the same messages, at the same place, as something that they have. */
async function refuseRepeat(db: Db, wanted: Partial<Subscription>): Promise<void> {
  const { userId, channel, url, about, entityId, sourceId, threadId, publishers, every, at, timeZone } = wanted;
  const weekday = every === 'week' ? wanted.weekday : undefined;
  const alike = await db.subscription.findMany({
    where: { userId, channel, url, about, entityId, sourceId, threadId, publishers, every, weekday, at, timeZone },
    select: { query: true },
  });
  if (alike.some(({ query }) => query.toLowerCase() === (wanted.query ?? '').toLowerCase()))
    throw new BroadsheetError('conflict', 'You have this one already, so it was not added again.');
}

/**
 * This is the one time that a webhook's secret is given. A program may ask for the same again, to get a new secret before
 * it ends the old one, so a repeat is refused only with `once`.
 */
export async function subscribe(
  context: Context,
  person: Person,
  request: SubscriptionRequest,
  { once = false } = {},
): Promise<SubscriptionView & { secret?: string }> {
  const { db } = context;
  const { kind, channel, every, at } = request;
  if ((await db.subscription.count({ where: { userId: person.id } })) >= MAX_SUBSCRIPTIONS)
    throw new BroadsheetError('conflict', `You can have up to ${MAX_SUBSCRIPTIONS} alerts and digests. End one first.`);
  const weekday = WEEKDAYS.indexOf(request.on) + 1;
  const timing = { every, weekday, at, timeZone: request.timeZone ?? (await timeZoneOf(db, person.id)) ?? 'UTC' };
  const what =
    kind === 'alert'
      ? await alertOf(db, person, request)
      : {
          about: kind,
          query: kind === 'question' ? questionOf(request) : '',
          ...timing,
          nextAt: nextDigestAt(timing, new Date()),
        };
  const wanted = { userId: person.id, channel, url: await checkedUrl(context, request), ...what };
  if (once) await refuseRepeat(db, wanted);
  const secret = channel === 'webhook' ? `whsec_${randomBytes(32).toString('base64')}` : undefined;
  const made = await db.subscription.create({
    data: { id: newId(), secret, leaveKey: unguessable(), cursor: await endOfLog(db), ...wanted },
  });
  return { ...(await subscriptionView(db, made)), secret };
}

export async function listSubscriptions(db: Db, userId: string): Promise<SubscriptionView[]> {
  return Promise.all(
    (await db.subscription.findMany({ where: { userId }, orderBy: { id: 'asc' } })).map((one) =>
      subscriptionView(db, one),
    ),
  );
}

export async function ownSubscription(db: Db, userId: string, id: string): Promise<Subscription> {
  const subscription = await db.subscription.findFirst({ where: { id, userId } });
  if (!subscription) throw new BroadsheetError('not_found', 'You have no subscription with that id.');
  return subscription;
}

/** Sends a digest, or a test of an alert. If it was paused, what waited meanwhile goes too. */
export async function sendNow(context: Context, person: Person, id: string): Promise<{ messageId: string }> {
  const { about } = await ownSubscription(context.db, person.id, id);
  if (!hasRole(person, 'admin')) await spend(context.db, 'sendNow', person.id);
  return context.transaction(async (tx) => {
    await tx.subscription.update({ where: { id }, data: { pausedBecause: null } });
    // What waits gets its place and its tries back. One try stays counted, so that no news joins a message already posted.
    await tx.message.updateMany({
      where: { subscriptionId: id, state: 'waiting', tries: { gt: 1 } },
      data: { tries: 1 },
    });
    if (SCHEDULED.includes(about)) return { messageId: await recordDigest(tx, context, id, new Date()) };
    return { messageId: await recordTest(tx, context, id) };
  });
}

export function countPaused(db: Db, userId: string): Promise<number> {
  return db.subscription.count({ where: { userId, pausedBecause: { not: null } } });
}
