import { loadSigningKey } from '@/lib/archive/log/signing-key';
import { writeLog } from '@/lib/archive/log/write-log';
import { erasureMark } from '@/lib/archive/tombstones';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { unlessFull } from '@/lib/db/disk-room';
import { either, withLease } from '@/lib/db/leases';
import { readMigrations } from '@/lib/db/migrate';
import type { Database } from '@/lib/db/open-database';
import { select, sql } from '@/lib/db/sql';
import { addToTally } from '@/lib/db/tallies';
import { noteErasures, notesFolder } from './erasure-notes';
import { type Batch, FORMAT, type Header, VECTORS, writeBackupFile } from './format';
import { snapshot } from './snapshot';
import { tablesToKeep } from './tables';

export interface StoreContext extends Context {
  database: Pick<Database, 'mode' | 'pool'>;
}

const VECTORS_PER_READ = 200;

/** They are derived, but take hours to make. Each is keyed by its passage's content, so they need no snapshot. */
async function* vectors(db: Db): AsyncGenerator<Batch> {
  for (let after = { id: '', model: '' }; ;) {
    const rows = await select<{ id: string; model: string; json: string }>(
      db,
      sql`SELECT passage_id AS id, model, row_to_json(v)::text AS json FROM passage_vectors v
        WHERE (passage_id, model) > (${after.id}, ${after.model}) ORDER BY passage_id, model LIMIT ${VECTORS_PER_READ}`,
    );
    const last = rows.at(-1);
    if (!last) return;
    yield { section: VECTORS, rows: rows.map(({ json }) => json) };
    after = last;
  }
}

interface Watching {
  onProgress?: (section: string) => void;
  signal?: AbortSignal;
}

/** Writes the rows of `store` with the vectors of `vectorsDb`, and gives the number of rows. */
export async function copyStore(
  { db, database }: StoreContext,
  vectorsDb: Db,
  path: string,
  about: Pick<Header, 'createdAt' | 'erasureMark' | 'notesFolder'>,
  { onProgress, signal }: Watching,
): Promise<number> {
  const tables = await tablesToKeep(db);
  const header = {
    ...FORMAT,
    ...about,
    migrations: readMigrations().map(({ name }) => name),
    tables: Object.fromEntries(tables.map(({ name, columns }) => [name, columns])),
  };

  async function* batches(): AsyncGenerator<Batch> {
    const client = await database.pool.connect();
    try {
      for await (const batch of snapshot(client, tables, database.mode !== 'postgres')) {
        signal?.throwIfAborted();
        onProgress?.(batch.section);
        yield batch;
      }
    } finally {
      client.release();
    }
    onProgress?.('vectors');
    yield* vectors(vectorsDb);
  }
  return writeBackupFile(path, header, batches());
}

/** Writes a consistent copy of the store while it is in use, and gives the number of rows. */
export function backUp(context: StoreContext, path: string, { onProgress, signal }: Watching = {}): Promise<number> {
  // Rebuilding waits, since it rewrites the texts that are read after the snapshot.
  return withLease(context, ['rebuild'], async (held, lost) => {
    const { db, settings } = held;
    // A command run from the wrong folder opens a new store, and must not put a copy of that over a good one.
    if ((await db.user.count()) + (await db.source.count()) === 0) {
      const store = settings.DATABASE_URL
        ? 'The database at DATABASE_URL'
        : `The store in ${settings.BROADSHEET_DATA_DIR}`;
      throw new BroadsheetError('conflict', `${store} is empty, so nothing was written. Is it the right one?`);
    }
    await noteErasures(held, { evenIfNone: true });
    // A restored desk would give what still waits other leaves than this one does, and so fork the log.
    await writeLog(held, either(lost, signal));
    await loadSigningKey(db);
    const about = {
      createdAt: new Date().toISOString(),
      erasureMark: await erasureMark(db),
      notesFolder: notesFolder(settings),
    };
    const rows = await copyStore(held, db, path, about, { onProgress, signal: either(lost, signal) });
    await unlessFull(held, () => addToTally(db, 'backups', 'ok'));
    return rows;
  });
}
