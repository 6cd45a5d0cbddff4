import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { BroadsheetError } from '@/lib/errors';
import { sha256 } from '@/lib/ids';
import { hasRole } from './roles';
import type { Person } from './viewer';

export const RATE_LIMITS = {
  askAsVisitor: { most: 30, minutes: 10, of: 'questions' },
  askAsPerson: { most: 120, minutes: 10, of: 'questions' },
  searchAsVisitor: { most: 120, minutes: 1, of: 'searches' },
  searchAsPerson: { most: 600, minutes: 1, of: 'searches' },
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
}

const keyOf = (name: RateName, who: string): string => sha256(`${name} ${who}`);

/** Counts in the database, so that the limit holds across processes and restarts. */
export async function spend(db: Db, name: RateName, who: string): Promise<void> {
  const { most, minutes, of } = RATE_LIMITS[name];
  const [row] = await select<{ count: number; resetsAt: Date }>(
    db,
    sql`INSERT INTO rate_limits AS seen (key, count, resets_at) VALUES (${keyOf(name, who)}, 1, now() + ${minutes}::int * interval '1 minute')
        ON CONFLICT (key) DO UPDATE SET
          count = CASE WHEN seen.resets_at > now() THEN seen.count + 1 ELSE 1 END,
          resets_at = CASE WHEN seen.resets_at > now() THEN seen.resets_at ELSE excluded.resets_at END
        RETURNING count, resets_at AS "resetsAt"`,
  );
  if (!row || row.count <= most) return;
  const wait = Math.max(1, Math.ceil((row.resetsAt.getTime() - Date.now()) / 60_000));
  throw new BroadsheetError(
    'rate_limited',
    `That is more than ${most} ${of} in ${minutes} min. Try again in ${wait} min.`,
    { retryAt: row.resetsAt },
  );
}

/** Takes back one use. */
export async function refund(db: Db, name: RateName, who: string): Promise<void> {
  await db.rateLimit.updateMany({ where: { key: keyOf(name, who) }, data: { count: { decrement: 1 } } });
}

export async function forgive(db: Db, name: RateName, who: string): Promise<void> {
  await db.rateLimit.deleteMany({ where: { key: keyOf(name, who) } });
}

export async function limitRate(
  db: Db,
  activity: 'ask' | 'search',
  { person, address, operator }: Caller,
): Promise<void> {
  if (operator || hasRole(person, 'admin')) return;
  await (person ? spend(db, `${activity}AsPerson`, person.id) : spend(db, `${activity}AsVisitor`, address));
}
