import { uniq } from 'es-toolkit';
import { join, raw, sql, type Sql } from './sql';

const columnOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

function asColumn(value: unknown): unknown {
  if (Buffer.isBuffer(value)) return `\\x${value.toString('hex')}`;
  return typeof value === 'string' ? value.toWellFormed() : value;
}

/**
 * An INSERT of rows in Prisma's shape, sent as one JSON value. `createMany` compiles its query anew at each call, which
 * costs more than storing the rows does. A field that any row has is null in those that lack it. Every row also
 * gets the `computed` fields.
 */
export function insertRows(table: string, rows: readonly object[], computed: Record<string, Sql> = {}): Sql {
  const records = rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([field, value]) => [columnOf(field), asColumn(value)])),
  );
  const given = uniq(records.flatMap(Object.keys));
  const columns = raw([...given, ...Object.keys(computed).map(columnOf)].join());
  const values = join([raw(given.join()), ...Object.values(computed)]);
  return sql`INSERT INTO ${raw(table)} (${columns}) SELECT ${values}
    FROM json_populate_recordset(NULL::${raw(table)}, ${JSON.stringify(records)}::json)`;
}
