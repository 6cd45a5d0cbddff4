import { sha256 } from '@/lib/core/ids';
import { LOCK_SPACE, lockNumber } from '../locks';
import { PUBLIC_TABLES } from './public-tables';

export const VISITORS_SCHEMA = 'broadsheet_visitors';

/** A migration cannot change a column that a view reads, so the views go first and are made again afterwards. */
export const DROP_VIEWS = `DROP SCHEMA IF EXISTS ${VISITORS_SCHEMA} CASCADE`;

// `IS TRUE` keeps a view's tests from becoming joins. With those, a statement has too many tables for Postgres to
// order, and it reads all articles for each row. This way a visitor's plan is a member's, with a filter.
const VIEWS = Object.entries(PUBLIC_TABLES)
  .map(
    ([name, { columns, rows }]) =>
      `CREATE VIEW ${VISITORS_SCHEMA}.${name} AS SELECT ${columns} FROM public.${name} t WHERE (${rows}) IS TRUE;`,
  )
  .join('\n');

const STAMP = sha256(VIEWS);

/**
 * Makes the visitors' views, unless they are as declared. `public` stays on a visitor's search path for pgvector's
 * sake, so every other table is covered by an empty type of its name, which no statement can read or write.
 */
export const CREATE_VIEWS = `DO $views$
DECLARE
  usual_path text := current_setting('search_path');
  unlisted name;
BEGIN
  PERFORM pg_advisory_xact_lock(${LOCK_SPACE}, ${lockNumber('migration')});
  IF obj_description(to_regnamespace('${VISITORS_SCHEMA}'), 'pg_namespace') = '${STAMP}' THEN RETURN; END IF;
  ${DROP_VIEWS};
  CREATE SCHEMA ${VISITORS_SCHEMA};
  COMMENT ON SCHEMA ${VISITORS_SCHEMA} IS '${STAMP}';
  PERFORM set_config('search_path', '${VISITORS_SCHEMA}', true);
  ${VIEWS}
  FOR unlisted IN SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
      AND to_regclass(quote_ident(relname)) IS NULL LOOP
    EXECUTE format('CREATE TYPE %I AS ()', unlisted);
  END LOOP;
  PERFORM set_config('search_path', usual_path, true);
END $views$`;
