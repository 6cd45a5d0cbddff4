import type { Sql } from 'sql-template-tag';
import type { Db } from './client';

// Prisma's own fragments go by `instanceof`, which fails between the CLI's copy of lib/ and Next's.
export { default as sql, empty, join, raw, type Sql } from 'sql-template-tag';

export function select<Row>(db: Db, query: Sql): Promise<Row[]> {
  return db.$queryRawUnsafe<Row[]>(query.text, ...query.values);
}

export function execute(db: Db, query: Sql): Promise<number> {
  return db.$executeRawUnsafe(query.text, ...query.values);
}
