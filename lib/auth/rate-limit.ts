import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterPostgres } from 'rate-limiter-flexible';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import { fromNow, MINUTE } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { unlessFull } from '@/lib/db/disk-room';
import { hasRole } from './roles';
import type { Person } from './viewer';

export const RATE_LIMITS = {
  // An office shares one address, so these are generous. It is the visitors' line that keeps the desk quick.
  requestAsVisitor: { most: 3000, minutes: 1, of: 'requests' },
  requestOfSection: { most: 600, minutes: 1, of: 'requests of this kind' },
  requestAsPerson: { most: 3000, minutes: 1, of: 'requests' },
  askAsVisitor: { most: 30, minutes: 10, of: 'questions' },
  askAsPerson: { most: 120, minutes: 10, of: 'questions' },
  checkAsPerson: { most: 60, minutes: 10, of: 'drafts' },
  searchAsVisitor: { most: 120, minutes: 1, of: 'searches' },
  searchAsPerson: { most: 600, minutes: 1, of: 'searches' },
  exportAsVisitor: { most: 10, minutes: 10, of: 'exports' },
  exportAsPerson: { most: 30, minutes: 10, of: 'exports' },
  sendNow: { most: 20, minutes: 10, of: 'messages sent by hand' },
  askForReset: { most: 5, minutes: 60, of: 'requests for a reset' },
  signInFromAddress: { most: 30, minutes: 15, of: 'tries to sign in' },
  signInToAccount: { most: 10, minutes: 15, of: 'tries to sign in' },
} as const;

type RateName = keyof typeof RATE_LIMITS;

export interface Caller {
  person: Person | null;
  /** The network address, as the server itself saw it. */
  address: string;
  /** At the server's own terminal. */
  operator?: true;
  /** Aborted once the caller has hung up. */
  signal?: AbortSignal;
}

const optionsOf = (name: RateName) => ({
  keyPrefix: name,
  points: RATE_LIMITS[name].most,
  duration: RATE_LIMITS[name].minutes * 60,
});

/** Counts in the database, so that a limit holds across processes and restarts. */
function limiterOf(db: Db, name: RateName): RateLimiterAbstract {
  // The library names its statements, and names collide in the embedded store's one session.
  const query = async ({ text, values }: { text: string; values: unknown[] }) => {
    const rows = await db.$queryRawUnsafe<{ expire?: bigint }[]>(text, ...values);
    return { rows: rows.map((row) => ({ ...row, expire: Number(row.expire) })) };
  };
  const store = { storeClient: { query }, storeType: 'client', tableName: 'rate_limits', tableCreated: true };
  return new RateLimiterPostgres({ ...optionsOf(name), ...store, clearExpiredByTimeout: false });
}

async function count(limiter: RateLimiterAbstract, name: RateName, who: string): Promise<true> {
  const { most, minutes, of } = RATE_LIMITS[name];
  const { consumedPoints, msBeforeNext } = await limiter.penalty(sha256(who));
  if (consumedPoints <= most) return true;
  const wait = Math.max(1, Math.ceil(msBeforeNext / MINUTE));
  throw new BroadsheetError(
    'rate_limited',
    `That is more than ${most} ${of} in ${minutes} min. Try again in ${wait} min.`,
    { retryAt: fromNow(msBeforeNext) },
  );
}

export async function spend(db: Db, name: RateName, who: string): Promise<void> {
  await count(limiterOf(db, name), name, who);
}

/** Takes back one use. */
export async function refund(db: Db, name: RateName, who: string): Promise<void> {
  await limiterOf(db, name).reward(sha256(who));
}

export async function forgive(db: Db, name: RateName, who: string): Promise<void> {
  await limiterOf(db, name).delete(sha256(who));
}

const inMemory: Partial<Record<RateName, RateLimiterMemory>> = {};

/** For this process alone. It costs no write, so it suits what is counted often, or while the disk is full. */
export async function spendInMemory(name: RateName, who: string): Promise<void> {
  await count((inMemory[name] ??= new RateLimiterMemory(optionsOf(name))), name, who);
}

export async function limitRate(
  context: Pick<Context, 'db' | 'settings'>,
  activity: 'ask' | 'search' | 'check' | 'export',
  { person, address, operator }: Caller,
): Promise<void> {
  if (operator || hasRole(person, 'admin')) return;
  const name = activity !== 'check' && !person ? (`${activity}AsVisitor` as const) : (`${activity}AsPerson` as const);
  const who = person?.id ?? address;
  if (await unlessFull(context, () => count(limiterOf(context.db, name), name, who))) return;
  await spendInMemory(name, who);
}
