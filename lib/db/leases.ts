import { setTimeout as sleep } from 'node:timers/promises';
import { unguessable } from '@/lib/ids';
import { SECOND } from '@/lib/time';
import type { Db } from './client';
import { execute, sql } from './sql';

/** How long a dead process keeps the others waiting. A live one renews three times within it. */
const LEASE_SECONDS = 24;
const RETRY_MS = 60;

const untilLapse = sql`now() + ${LEASE_SECONDS}::int * interval '1 second'`;

async function takeAny(db: Db, keys: readonly string[], holder: string): Promise<boolean> {
  const taken = await execute(
    db,
    sql`INSERT INTO leases (key, holder, until)
        SELECT wanted, ${holder}, ${untilLapse} FROM unnest(${keys}::text[]) wanted
        WHERE NOT EXISTS (SELECT FROM leases WHERE key = wanted AND until > now()) LIMIT 1
        ON CONFLICT (key) DO UPDATE SET holder = excluded.holder, until = excluded.until WHERE leases.until <= now()`,
  );
  return taken > 0;
}

/** Waits for any one of `keys`, and holds it against every process while `work` runs. Unlike a lock, it needs no transaction. */
export async function withLease<T>(db: Db, keys: readonly string[], work: () => Promise<T>): Promise<T> {
  const holder = unguessable(9);
  for (let tries = 1; !(await takeAny(db, keys, holder)); tries += 1) await sleep(Math.min(tries * RETRY_MS, SECOND));
  const mine = sql`key = ANY(${keys}::text[]) AND holder = ${holder}`;
  // A renewal or release that fails is made good by the lapse.
  const attempt = (statement: typeof mine): Promise<number> => execute(db, statement).catch(() => 0);
  const renewal = setInterval(
    () => attempt(sql`UPDATE leases SET until = ${untilLapse} WHERE ${mine}`),
    (LEASE_SECONDS / 3) * SECOND,
  );
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await attempt(sql`DELETE FROM leases WHERE ${mine}`);
  }
}
