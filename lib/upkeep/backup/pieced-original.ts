import { ARCHIVE_TABLE } from '@/lib/archive/raw-archive';
import type { Db } from '@/lib/db/client';
import { execute, raw, select, sql } from '@/lib/db/sql';
import { columnList } from './tables';

/** Gathers a large original in one of Postgres's large objects, since a parameter is copied many times on its way. */
export class PiecedOriginal {
  private objectId: string | undefined;
  private size = 0;

  constructor(
    private readonly tx: Db,
    private readonly columns: string[],
  ) {}

  async add(hex: string): Promise<void> {
    this.objectId ??= (await select<{ id: string }>(this.tx, sql`SELECT lo_create(0)::text AS id`))[0]?.id;
    await execute(this.tx, sql`SELECT lo_put(${this.objectId}::text::oid, ${this.size}::int, decode(${hex}, 'hex'))`);
    this.size += hex.length / 2;
  }

  /** Stores the row with the pieces so far as its content, and is then ready for the next. */
  async insert(row: string): Promise<void> {
    const table = raw(ARCHIVE_TABLE);
    const details = raw(columnList(this.columns.filter((column) => column !== 'content')));
    const object = sql`${this.objectId}::text::oid`;
    await execute(
      this.tx,
      sql`INSERT INTO ${table} (${details}, content) SELECT ${details}, lo_get(${object})
        FROM json_populate_record(NULL::${table}, ${row}::json)`,
    );
    await execute(this.tx, sql`SELECT lo_unlink(${object})`);
    this.objectId = undefined;
    this.size = 0;
  }
}
