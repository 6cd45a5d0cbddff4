import type { Db } from './client';
import { execute, raw, select, sql } from './sql';

/** A transaction that was over sooner cannot have changed much, and is spared the look. */
const BULK_TAKES_MS = 50;
/** A change is in bulk from this share of a table's rows, within these bounds. */
const BULK = { share: 0.02, fewestRows: 300, mostRows: 3000 };
/** Indexing rewrites much of it all the time, and it is read only by its key. */
const READ_BY_KEY = 'term_stats';
/** Every crawl adds more of the same to these, so the planner needs new statistics only when one has doubled. */
const FILLED_BY_CRAWLS = ['articles', 'revisions', 'passages', 'raw_archive', 'sightings', 'log_leaves', 'log_salts'];

async function analyzeChangedTables(tx: Db): Promise<void> {
  const tables = await select<{ name: string }>(
    tx,
    sql`SELECT oid::regclass::text AS name FROM pg_class
      WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) AND relname <> ${READ_BY_KEY}
        AND pg_stat_get_xact_tuples_inserted(oid) + pg_stat_get_xact_tuples_updated(oid)
          >= greatest(${BULK.fewestRows}::int, least(${BULK.share}::float8 * reltuples, ${BULK.mostRows}::int))
        AND (relname <> ALL(${FILLED_BY_CRAWLS}::name[])
          OR pg_relation_size(oid) >= 2 * relpages::bigint * current_setting('block_size')::int)`,
  );
  for (const { name } of tables) await execute(tx, sql`ANALYZE (SKIP_LOCKED) ${raw(name)}`);
}

/**
 * Does a transaction's work, and has what it changed in bulk commit together with new statistics. Until the next
 * vacuum, the planner would otherwise take thousands of newly approved values for one, and choose a plan that runs
 * for a minute, on the embedded store's only session.
 */
export async function withFreshStatistics<T>(tx: Db, work: () => Promise<T>): Promise<T> {
  const began = performance.now();
  const result = await work();
  if (performance.now() - began >= BULK_TAKES_MS) await analyzeChangedTables(tx);
  return result;
}
