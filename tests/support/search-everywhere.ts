/** The columns of any table, of any type, in which a word stands, as text or as bytes. */
export async function columnsHolding({ database: { pool } }, word) {
  const { rows } =
    await pool.query(`SELECT format('%I.%I', table_schema, table_name) AS "table", column_name AS name, data_type AS type
    FROM information_schema.columns WHERE table_schema NOT IN ('pg_catalog', 'information_schema')`);
  const found = [];
  for (const { table, name, type } of rows) {
    const text = type === 'bytea' ? `encode("${name}", 'escape')` : `"${name}"::text`;
    const { rowCount } = await pool.query(`SELECT FROM ${table} WHERE ${text} ILIKE $1 LIMIT 1`, [`%${word}%`]);
    if (rowCount > 0) found.push(`${table.replace('public.', '')}.${name}`);
  }
  return found;
}
