import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { freeBytes } from '@/lib/db/disk-room';
import { select, sql } from '@/lib/db/sql';
import { tellAdmins } from '@/lib/delivery/tell-admins';
import { setTroubles, SOURCE_FAILING_DAYS } from '@/lib/delivery/troubles';
import { hasBudget } from '@/lib/guard/budget';
import type { GuardContext } from '@/lib/guard/guard';

/** Well before intake stops, so that there is time to act, and room to record the message. */
export const LOW_DISK_BYTES = 2 ** 30;
/** Higher, so that a disk which hovers at the limit is one trouble and not many. */
export const RECOVERED_DISK_BYTES = 1.5 * LOW_DISK_BYTES;

async function watchDisk(db: Db, free: number): Promise<void> {
  if (free < LOW_DISK_BYTES) await setTroubles(db, 'disk', ['data']);
  else if (free >= RECOVERED_DISK_BYTES) await setTroubles(db, 'disk', []);
}

async function spentBudgets(context: GuardContext): Promise<string[]> {
  // A budget of nothing is the operator's own choice.
  if (!context.guard.chatModel || context.settings.BROADSHEET_DAILY_TOKENS === 0) return [];
  const spent = [];
  for (const spender of ['answers', 'background'] as const)
    if (!(await hasBudget(context, spender))) spent.push(spender);
  return spent;
}

/** From the first failure to the latest, so that the days for which a desk was switched off prove nothing alone. */
function longFailingSources(db: Db): Promise<{ id: string }[]> {
  return select(
    db,
    sql`SELECT id FROM sources WHERE NOT paused AND removed_at IS NULL
          AND last_crawled_at >= failing_since + ${SOURCE_FAILING_DAYS}::int * interval '1 day'`,
  );
}

/** Notes which troubles have begun or ended, and tells admins of the new ones. A backup notes its own. */
export async function watchForTrouble(context: GuardContext, free = freeBytes(context.settings)): Promise<void> {
  const { db } = context;
  await watchDisk(db, free ?? Infinity);
  await setTroubles(db, 'budget', await spentBudgets(context));
  await setTroubles(db, 'source', idsOf(await longFailingSources(db)));
  await tellAdmins(context);
}
