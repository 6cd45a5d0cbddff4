import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClientBase } from 'pg';
import { BroadsheetError, messageOf } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { LOCK_SPACE, lockNumber } from './locks';
import { DROP_VIEWS } from './visitors/create-views';

export interface Migration {
  name: string;
  script: string;
}

// Prisma's own table, so that `prisma migrate status` agrees with us.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

// Tables that an extension brought, such as PostGIS's, are no other program's.
const LIST_TABLES = `SELECT relname AS name FROM pg_class
  WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')`;

export function readMigrations(): Migration[] {
  const folder = join(PACKAGE_ROOT, 'prisma/migrations');
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => ({ name, script: readFileSync(join(folder, name, 'migration.sql'), 'utf8') }));
}

async function appliedMigrations(client: ClientBase, known: string[]): Promise<string[]> {
  const names = async (query: string): Promise<string[]> =>
    (await client.query<{ name: string }>(query)).rows.map(({ name }) => name);
  const tables = await names(LIST_TABLES);
  const applied = tables.includes('_prisma_migrations')
    ? await names('SELECT migration_name AS name FROM _prisma_migrations')
    : [];
  const foreign = tables.find((table) => table !== '_prisma_migrations');
  if (foreign && !applied.some((name) => name === known[0])) {
    throw new BroadsheetError(
      'bad_setting',
      `The database holds another program's tables, such as "${foreign}". Point DATABASE_URL at an empty one.`,
    );
  }
  const newer = applied.find((name) => !known.includes(name));
  if (newer) {
    throw new BroadsheetError(
      'bad_setting',
      `This store was written by a newer Broadsheet (migration ${newer}) and was left untouched. Upgrade to open it.`,
    );
  }
  return applied;
}

/** An empty table is left alone: the planner would go on taking it for empty while it fills. */
const ANALYZE_FILLED_TABLES = `DO $$ DECLARE filled regclass; BEGIN
  FOR filled IN SELECT oid FROM pg_class
      WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND pg_relation_size(oid) > 0 LOOP
    EXECUTE format('ANALYZE %s', filled);
  END LOOP;
END $$`;

/** Applies what is missing, all or nothing, while other processes wait. */
export async function migrate(client: ClientBase, migrations = readMigrations()): Promise<void> {
  await client.query('BEGIN');
  try {
    await client.query('SELECT pg_advisory_xact_lock($1, $2)', [LOCK_SPACE, lockNumber('migration')]);
    const applied = await appliedMigrations(
      client,
      migrations.map(({ name }) => name),
    );
    const missing = migrations.filter((migration) => !applied.includes(migration.name));
    if (missing.length > 0) await client.query(DROP_VIEWS);
    for (const { name, script } of missing) {
      await client.query(CREATE_LEDGER);
      await client.query(script).catch((cause: unknown) => {
        throw new BroadsheetError(
          'bad_setting',
          `Migration ${name} failed: ${messageOf(cause)}. Broadsheet needs Postgres with pgvector 0.8 or later.`,
          { cause },
        );
      });
      await client.query(
        'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)',
        [randomUUID(), sha256(script), name],
      );
    }
    // The planner knows nothing of a new column, and plans that guess wrongly can run for minutes.
    if (missing.length > 0 && applied.length > 0) await client.query(ANALYZE_FILLED_TABLES);
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  }
}
