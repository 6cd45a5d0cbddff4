import pg from 'pg';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';

export interface Table {
  name: string;
  columns: string[];
}

/** Made again on restoring. */
export const REBUILT = ['passages', 'passage_vectors', 'term_stats', '_prisma_migrations'];
/** Of the moment, and no loss. */
export const TRANSIENT = ['leases', 'rate_limits', 'shown_quotes', 'troubles', 'tallies'];
/** Whoever had these and a backup's rows could sign in as anyone. A restored desk makes its own. */
export const SECRET = ['secrets'];

const LEFT_OUT = [...REBUILT, ...TRANSIENT, ...SECRET];

/** What a backup holds, each table after those that it refers to. It is read from the database, so a new table cannot be forgotten. */
export async function tablesToKeep(db: Db): Promise<Table[]> {
  const tables = await select<Table & { needs: string[] }>(
    db,
    sql`SELECT relname::text AS name,
        ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped
          ORDER BY attnum) AS columns,
        ARRAY(SELECT confrelid::regclass::text FROM pg_constraint WHERE conrelid = t.oid AND contype = 'f') AS needs
      FROM pg_class t WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
        AND relname <> ALL(${LEFT_OUT}::text[])
        AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = t.oid AND deptype = 'e') ORDER BY 1`,
  );
  const depthOf = (name: string): number =>
    1 +
    Math.max(
      0,
      ...(tables
        .find((table) => table.name === name)
        ?.needs.filter((other) => other !== name)
        .map(depthOf) ?? []),
    );
  return tables.sort((a, b) => depthOf(a.name) - depthOf(b.name));
}

export const columnList = (columns: string[]): string => columns.map(pg.escapeIdentifier).join(', ');
