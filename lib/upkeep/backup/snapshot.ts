import { partition } from 'es-toolkit';
import type { ClientBase } from 'pg';
import { ARCHIVE_TABLE } from '@/lib/archive/raw-archive';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { JOBS_TO_KEEP } from '@/lib/queue/job-table';
import { type Batch, JOBS } from './format';
import { columnList, type Table } from './tables';

interface Bulky {
  key: string;
  /** The first is the one that is measured. */
  columns: [string, ...string[]];
}

/** Nearly all of a store's bytes. Only erasing and rebuilding change them, so they can be read after the snapshot. */
const BULKY: Partial<Record<string, Bulky>> = {
  [ARCHIVE_TABLE]: { key: 'archive_uid', columns: ['content'] },
  revisions: { key: 'id', columns: ['text', 'blocks'] },
};
const ROWS_PER_FETCH = 200;
const BYTES_PER_READ = 2 ** 20;

interface Row {
  json: string;
  key: string;
  size: number | null;
}

function queryOf({ name, columns }: Table): string {
  const bulky = BULKY[name];
  const light = columnList(columns.filter((column) => !bulky?.columns.includes(column)));
  const pointer = bulky ? `, ${bulky.key} AS key, octet_length(${bulky.columns[0]}) AS size` : '';
  return `SELECT (SELECT row_to_json(kept) FROM (SELECT ${light}) kept)::text AS json${pointer} FROM ${name}`;
}

const erasedMeanwhile = (): BroadsheetError =>
  new BroadsheetError('conflict', 'Something was erased during the backup. Run it again.');

async function* piecesOf(client: ClientBase, { key, size }: Row): AsyncGenerator<string> {
  for (let offset = 0; offset < (size ?? 0); offset += BYTES_PER_READ) {
    const { rows } = await client.query<{ hex: string | null }>(
      `SELECT encode(substring(content FROM $2::int FOR $3::int), 'hex') AS hex FROM ${ARCHIVE_TABLE} WHERE archive_uid = $1`,
      [key, offset + 1, BYTES_PER_READ],
    );
    if (!rows[0]?.hex) throw erasedMeanwhile();
    yield rows[0].hex;
  }
}

async function* withBulk(
  client: ClientBase,
  table: string,
  { key, columns }: Bulky,
  rows: Row[],
): AsyncGenerator<Batch> {
  const [large, small] = partition(rows, ({ size }) => table === ARCHIVE_TABLE && (size ?? 0) > BYTES_PER_READ);
  for (const row of large) yield { section: table, rows: [row.json], content: piecesOf(client, row) };
  let bytes = 0;
  for (const group of groupBy(small, ({ size }) => Math.floor((bytes += size ?? 0) / BYTES_PER_READ)).values()) {
    const { rows: found } = await client.query<Row>(
      `SELECT (SELECT row_to_json(kept) FROM (SELECT ${columnList(columns)}) kept)::text AS json,
        ${key} AS key, octet_length(${columns[0]}) AS size FROM ${table} WHERE ${key} = ANY($1)`,
      [group.map((row) => row.key)],
    );
    const whole = group.map((row) => {
      const bulk = found.find((other) => other.key === row.key);
      if (!bulk || (bulk.size === null) !== (row.size === null)) throw erasedMeanwhile();
      return `${row.json.slice(0, -1)},${bulk.json.slice(1)}`;
    });
    yield { section: table, rows: whole };
  }
}

/**
 * The rows of these tables, and the waiting jobs, as of one moment. An open transaction would stop the embedded store
 * for everyone, so there it ends at once, and the cursors keep what they saw.
 */
export async function* snapshot(client: ClientBase, tables: Table[], embedded: boolean): AsyncGenerator<Batch> {
  const queries = [...tables.map((table) => [table.name, queryOf(table)] as const), [JOBS, JOBS_TO_KEEP] as const];
  const declarations = queries.map(
    ([, query], index) => `DECLARE backup_${index} NO SCROLL CURSOR WITH HOLD FOR ${query}`,
  );
  // The embedded session outlives a backup that was killed, and so do its cursors.
  await client.query('CLOSE ALL');
  try {
    await client.query(
      ['BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', ...declarations, ...(embedded ? ['COMMIT'] : [])].join(';'),
    );
    for (const [index, [section]] of queries.entries()) {
      const bulky = BULKY[section];
      for (;;) {
        const { rows } = await client.query<Row>(`FETCH ${ROWS_PER_FETCH} FROM backup_${index}`);
        if (rows.length === 0) break;
        if (bulky) yield* withBulk(client, section, bulky, rows);
        else yield { section, rows: rows.map(({ json }) => json) };
      }
    }
  } finally {
    await client.query('ROLLBACK; CLOSE ALL');
  }
}
