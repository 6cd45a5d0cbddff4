import pLimit, { type LimitFunction } from 'p-limit';
import robotsParser from 'robots-parser';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import { DAY, fromNow, HOUR, MINUTE, SECOND } from '@/lib/core/time';
import { either, withLease } from '@/lib/db/leases';
import type { Fetched } from '@/lib/fetch/create-fetcher';
import { retryAfter } from '@/lib/fetch/retry-after';
import { storable } from '@/lib/text/strings';
import { siteOf } from './address';

export const REQUESTS_PER_ORIGIN = 3;
/** More jobs than this waiting for one origin are put off, so that they don't take up the workers that other hosts need. */
const MAX_WAITING_PER_ORIGIN = 12;
/** RFC 9309 asks crawlers to read at least this much. */
const MAX_ROBOTS_BYTES = 512 * 1024;

/** After this many 403s in a row, a site is asked for one page in each longest delay, until it gives one. */
const REFUSALS_BORNE = 7;
const LONGEST_DELAY = 10 * MINUTE;
/** These sites refuse anything faster, feeds included. */
const SITE_DELAYS: Partial<Record<string, number>> = { 'reddit.com': MINUTE };

interface Manners {
  headers?: Record<string, string>;
  /** Pages are subject to robots.txt. A feed is published to be fetched, and is not. */
  obeyRobots?: boolean;
  /** It goes on from a page that forwarded, which has had its turn. */
  goesOn?: boolean;
  /** A job's. A job can be put off when the host's line is long; a person who asked waits. */
  signal?: AbortSignal;
}

// Only spares the database some polling: the leases are what hold across processes.
const lines = new Map<string, LimitFunction>();

function takeTurn<T>(
  context: Context,
  key: string,
  isJob: boolean,
  work: (lost: AbortSignal) => Promise<T>,
): Promise<T> {
  const line = lines.get(key) ?? pLimit(REQUESTS_PER_ORIGIN);
  if (isJob && line.pendingCount >= MAX_WAITING_PER_ORIGIN) {
    throw new BroadsheetError(
      'rate_limited',
      'Many requests are already waiting for that host. It will be tried again shortly.',
      { retryAt: fromNow(SECOND) },
    );
  }
  lines.set(key, line);
  const slots = Array.from({ length: REQUESTS_PER_ORIGIN }, (_, slot) => `origin ${key} ${slot}`);
  return line(() => withLease(context, slots, (_, lost) => work(lost))).finally(
    () => line.activeCount + line.pendingCount === 0 && lines.delete(key),
  );
}

/** RFC 9309: a missing robots.txt allows everything, and one that the server fails to give allows nothing. */
async function readRobots(context: Context, url: URL): Promise<string> {
  const { db, fetcher } = context;
  const reply = await fetcher.fetch(`${url.origin}/robots.txt`);
  if (reply.status >= 500 || reply.status === 429) {
    const { retryAt = fromNow(HOUR) } = await refusal(context, reply);
    throw new BroadsheetError(
      'fetch_failed',
      `${url.host} answered ${reply.status} for its robots.txt, so its pages are left alone for now.`,
      { retryAt },
    );
  }
  const robots = reply.status < 300 ? storable(new TextDecoder().decode(reply.body.subarray(0, MAX_ROBOTS_BYTES))) : '';
  const key = sha256(url.origin);
  const rules = { robots, robotsUntil: fromNow(DAY) };
  await db.origin.upsert({ where: { key }, create: { key, ...rules }, update: rules });
  return robots;
}

/** A token has a rate limit of its own, so it neither waits for those who have none nor holds them up. */
const waitKeyOf = (origin: string, authorization?: string): string =>
  sha256(authorization ? `${origin} ${authorization}` : origin);

async function askPermission(
  context: Context,
  url: URL,
  { obeyRobots, isFirst, authorization }: { obeyRobots: boolean; isFirst: boolean; authorization?: string },
): Promise<void> {
  const known = await context.db.origin.findUnique({ where: { key: sha256(url.origin) } });
  const caller = authorization
    ? await context.db.origin.findUnique({ where: { key: waitKeyOf(url.origin, authorization) } })
    : known;
  const now = new Date();
  if (caller?.blockedUntil && caller.blockedUntil > now) {
    throw new BroadsheetError('rate_limited', `${url.host} asked us to wait before the next request.`, {
      retryAt: caller.blockedUntil,
    });
  }
  const siteDelay = SITE_DELAYS[siteOf(url.href)] ?? 0;
  if (!obeyRobots) return isFirst ? keepDelay(context, url, siteDelay) : undefined;
  const robots = known?.robotsUntil && known.robotsUntil > now ? (known.robots ?? '') : await readRobots(context, url);
  const rules = robotsParser(`${url.origin}/robots.txt`, robots);
  if (rules.isDisallowed(url.href, 'Broadsheet')) {
    throw new BroadsheetError('host_refused', `The robots.txt of ${url.host} asks crawlers not to read that page.`);
  }
  const delay = Math.min(
    LONGEST_DELAY,
    Math.max(
      siteDelay,
      (rules.getCrawlDelay('Broadsheet') ?? 0) * SECOND,
      (known?.refusals ?? 0) >= REFUSALS_BORNE ? LONGEST_DELAY : 0,
    ),
  );
  if (isFirst) await keepDelay(context, url, delay);
}

async function keepDelay({ db }: Context, url: URL, delay: number): Promise<void> {
  if (!(delay > 0)) return;
  const key = sha256(url.origin);
  await db.origin.createMany({ data: { key }, skipDuplicates: true });
  const turn = await db.origin.updateMany({
    where: { key, OR: [{ nextPageAt: null }, { nextPageAt: { lte: new Date() } }] },
    data: { nextPageAt: fromNow(delay) },
  });
  if (turn.count === 0)
    throw new BroadsheetError('rate_limited', `${url.host} is asked for its pages slowly. Try again shortly.`, {
      retryAt: fromNow(delay * (0.5 + Math.random())),
    });
}

const HINTS: Record<number, string> = {
  401: ' It wants a password.',
  403: ' It may block crawlers.',
  404: ' The address may have changed.',
  410: ' It says that this is gone for good.',
  429: ' It wants fewer requests.',
};

/** GitHub says that its limit is spent with a 403, and gives the time when it is renewed. */
function waitAskedFor({ status, headers }: Fetched): Date | null {
  if (![403, 429, 503].includes(status)) return null;
  const renewed = new Date(Number(headers['x-ratelimit-reset']) * SECOND).toUTCString();
  const isSpent = headers['x-ratelimit-remaining'] === '0';
  return retryAfter({ ...(isSpent && { 'retry-after': renewed }), ...headers }, new Date());
}

async function refusal({ db }: Context, reply: Fetched, authorization?: string): Promise<BroadsheetError> {
  const { host, origin } = new URL(reply.url);
  const asked = waitAskedFor(reply);
  const retryAt = asked ?? (reply.status === 429 ? fromNow(5 * MINUTE) : undefined);
  const key = waitKeyOf(origin, authorization);
  if (asked)
    await db.origin.upsert({ where: { key }, create: { key, blockedUntil: asked }, update: { blockedUntil: asked } });
  return new BroadsheetError(
    'fetch_failed',
    `${host} answered ${reply.status}.${HINTS[asked && reply.status === 403 ? 429 : reply.status] ?? ''}`,
    {
      retryAt,
    },
  );
}

/** Gives a success or a 304, and throws anything else as a reason that a person can read. */
export async function politeFetch(
  context: Context,
  url: string,
  { headers, obeyRobots = false, goesOn = false, signal }: Manners = {},
): Promise<Fetched> {
  return takeTurn(context, sha256(new URL(url).origin), signal !== undefined, async (lost) => {
    let hops = Number(goesOn);
    const authorizationAt = ({ origin }: URL): string | undefined =>
      origin === new URL(url).origin ? headers?.authorization : undefined;
    const reply = await context.fetcher.fetch(url, {
      headers,
      signal: either(lost, signal),
      beforeRequest: (hop) =>
        askPermission(context, hop, { obeyRobots, isFirst: (hops += 1) === 1, authorization: authorizationAt(hop) }),
    });
    const key = sha256(new URL(url).origin);
    const isRefused = reply.status === 403;
    if (obeyRobots)
      await context.db.origin.updateMany({
        where: { key, refusals: { gte: Number(!isRefused) } },
        data: { refusals: isRefused ? { increment: 1 } : 0 },
      });
    if (reply.status < 300 || reply.status === 304) return reply;
    throw await refusal(context, reply, authorizationAt(new URL(reply.url)));
  });
}
