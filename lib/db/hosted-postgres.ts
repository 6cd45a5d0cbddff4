import type pg from 'pg';
import { BroadsheetError } from '@/lib/core/errors';
import { searchPathOption, SESSION_SETTINGS } from './session-settings';

// What hosted Postgres needs beyond a plain address.

/** `sslmode` means what it does to libpq, and the address's own `options` add to ours. */
export function connectionOf(address: string): pg.PoolConfig {
  const [base, query] = address.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const options = [parameters.get('options') ?? '', ...SESSION_SETTINGS.map((setting) => `-c ${setting}`)]
    .join(' ')
    .trim();
  parameters.delete('options');
  if (/^(?:require|verify-ca)$/.test(parameters.get('sslmode') ?? '') && !parameters.has('uselibpqcompat'))
    parameters.set('uselibpqcompat', 'true');
  return { connectionString: parameters.size > 0 ? `${base}?${parameters}` : base, options };
}

export const POOLED =
  'DATABASE_URL leads through a pooler, such as PgBouncer, that does not pass on session settings. ' +
  'Use the direct address: on Neon, the one without "-pooler"; on Supabase, port 5432.';

/** Refuses a session that did not get our settings. Says whether connections must be made anew, to find pgvector in a schema of its own. */
export async function adaptSessions(pool: pg.Pool, client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ scan: string | null; path: string | null }>(
    `SELECT current_setting('hnsw.iterative_scan', true) AS scan,
      (SELECT current_setting('search_path') || ',' || extnamespace::regnamespace::text FROM pg_extension JOIN pg_namespace n ON n.oid = extnamespace
        WHERE extname = 'vector' AND nspname <> ALL(current_schemas(true)) AND has_schema_privilege(n.oid, 'USAGE')) AS path`,
  );
  if (rows[0]?.scan !== 'relaxed_order') throw new BroadsheetError('bad_setting', POOLED);
  if (rows[0].path) pool.options.options += ` ${searchPathOption(rows[0].path)}`;
  return rows[0].path !== null;
}

/** Supabase serves a schema's tables to its `anon` role over HTTP. Row security with no policy shuts out all but their owner. */
export async function shutOutDataApi(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT oid::regclass::text AS name FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND NOT relrowsecurity
      AND pg_has_role(relowner, 'USAGE') AND EXISTS (SELECT FROM pg_roles WHERE rolname = 'anon')
      AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')`,
  );
  for (const { name } of rows) await client.query(`ALTER TABLE ${name} ENABLE ROW LEVEL SECURITY`);
}
