import { LONGEST_SESSION } from '@/lib/auth/sessions';
import type { Context } from '@/lib/context/context';
import { DAY, fromNow } from '@/lib/core/time';
import { execute, raw, select, sql } from '@/lib/db/sql';

/** Embedded Postgres has no autovacuum, so this does its job: a table at a time, and only those that have changed much. */
async function vacuumChangedTables({ db }: Context): Promise<void> {
  const tables = await select<{ name: string }>(
    db,
    sql`SELECT relid::regclass::text AS name FROM pg_stat_user_tables JOIN pg_class ON pg_class.oid = relid
        WHERE relkind = 'r' AND (n_dead_tup + greatest(n_mod_since_analyze, n_ins_since_vacuum) > 500 + 0.2 * reltuples
          OR pg_relation_size(relid) / 8192 > 10 + 1.3 * relpages)`,
  );
  for (const { name } of tables) await execute(db, sql`VACUUM (ANALYZE) ${raw(name)}`);
}

export async function tidy(context: Context): Promise<void> {
  const { db, settings } = context;
  const now = new Date();
  await db.rateLimit.deleteMany({ where: { expire: { lt: now.getTime() } } });
  await db.shownQuote.deleteMany({ where: { expiresAt: { lt: now } } });
  await db.answer.deleteMany({ where: { expiresAt: { lt: now } } });
  // A dead link is kept for a while, so that its page can say what became of it.
  await db.oneTimeLink.deleteMany({ where: { expiresAt: { lt: fromNow(-30 * DAY) } } });
  await db.message.deleteMany({ where: { state: { in: ['sent', 'dropped'] }, createdAt: { lt: fromNow(-30 * DAY) } } });
  await db.session.deleteMany({ where: { createdAt: { lt: fromNow(-LONGEST_SESSION) } } });
  await db.lease.deleteMany({ where: { until: { lt: fromNow(-DAY) } } });
  if (!settings.DATABASE_URL) await vacuumChangedTables(context);
}
