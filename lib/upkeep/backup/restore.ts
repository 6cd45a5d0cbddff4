import { chunk } from 'es-toolkit';
import pg from 'pg';
import { ARCHIVE_TABLE } from '@/lib/archive/raw-archive';
import { groupBy } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { DAY } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { type Migration, readMigrations } from '@/lib/db/migrate';
import { execute, raw, select, sql } from '@/lib/db/sql';
import { CREATE_VIEWS, DROP_VIEWS } from '@/lib/db/visitors/create-views';
import type { JobName, Jobs } from '@/lib/queue/jobs';
import { ensureVectorIndex } from '@/lib/search/vector-index';
import { type ErasureNote, noteErasures } from './erasure-notes';
import { findErasures } from './find-erasures';
import { type Batch, type Header, JOBS, PIECE, PIECED_ORIGINAL, readBatches, readHeader, VECTORS } from './format';
import { PiecedOriginal } from './pieced-original';
import { repeatErasures } from './repeat-erasures';
import { columnList, type Table, tablesToKeep } from './tables';
import { closeKeyedSources } from '../close-keyed-sources';

const ARTICLES_PER_INDEX_JOB = 25;
/** A server that was merely started has made a set-up link. */
const MAY_HAVE_ROWS = 'one_time_links';

async function requireEmpty(tx: Db, tables: Table[]): Promise<void> {
  for (const { name } of tables.filter((table) => table.name !== MAY_HAVE_ROWS)) {
    if ((await select(tx, sql`SELECT 1 AS found FROM ${raw(name)} LIMIT 1`)).length === 0) continue;
    throw new BroadsheetError(
      'conflict',
      'This store is not empty, so nothing was restored. Set BROADSHEET_DATA_DIR to a new folder, or DATABASE_URL to a new database.',
    );
  }
}

async function loadBatch(tx: Db, { queue }: Context, { tables }: Header, { section, rows }: Batch): Promise<void> {
  if (section === JOBS) {
    const jobs = rows.map((row): { name: JobName; data: Jobs[JobName] } => JSON.parse(row));
    for (const [name, group] of groupBy(jobs, (job) => job.name))
      await queue.send(
        tx,
        name,
        group.map(({ data }) => data),
      );
  } else if (section !== VECTORS) {
    const table = raw(pg.escapeIdentifier(section));
    const columns = raw(columnList(tables[section] ?? []));
    await execute(
      tx,
      sql`INSERT INTO ${table} (${columns}) SELECT ${columns}
        FROM json_populate_recordset(NULL::${table}, ${`[${rows.join()}]`}::json)`,
    );
  }
}

/**
 * An older backup is loaded into the schema that it was written from, and then migrated as its store would have been.
 * Gives the migrations that are to follow.
 */
async function rewindSchema(tx: Db, { migrations }: Header): Promise<Migration[]> {
  const all = readMigrations();
  const later = all.filter(({ name }) => !migrations.includes(name));
  if (later.length === 0) return [];
  const drops = await select<{ statement: string }>(
    tx,
    sql`SELECT format('DROP TABLE IF EXISTS %s CASCADE', oid::regclass) AS statement FROM pg_class t
          WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
            AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = t.oid AND deptype = 'e')
        UNION ALL SELECT format('DROP TYPE %s CASCADE', oid::regtype) FROM pg_type t
          WHERE typnamespace = current_schema()::regnamespace AND typtype = 'e'
            AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = t.oid AND deptype = 'e')`,
  );
  await execute(tx, raw(DROP_VIEWS));
  for (const { statement } of drops) await execute(tx, raw(statement));
  for (const { script } of all.filter((migration) => !later.includes(migration))) await execute(tx, raw(script));
  return later;
}

type OnProgress = (section: string) => void;

async function loadRows(
  tx: Db,
  context: Context,
  path: string,
  header: Header,
  onProgress?: OnProgress,
): Promise<void> {
  const pieced = new PiecedOriginal(tx, header.tables[ARCHIVE_TABLE] ?? []);
  for await (const batch of readBatches(path)) {
    onProgress?.([PIECE, PIECED_ORIGINAL].includes(batch.section) ? ARCHIVE_TABLE : batch.section);
    if (batch.section === PIECE) await pieced.add(batch.rows.join(''));
    else if (batch.section === PIECED_ORIGINAL) await pieced.insert(batch.rows.join(''));
    else await loadBatch(tx, context, header, batch);
  }
}

/** Loads a backup into an empty store, all or nothing, less these erasures. Gives the number of articles that they took. */
export async function loadBackup(
  context: Context,
  path: string,
  erasures: ErasureNote[],
  onProgress?: OnProgress,
): Promise<number> {
  const header = await readHeader(path);
  return context.transaction(async (tx) => {
    await lock(tx, 'migration');
    await requireEmpty(tx, await tablesToKeep(tx));
    // Rewinding drops them, and a server that is running has read them already.
    const secrets = await tx.secret.findMany();
    const later = await rewindSchema(tx, header);
    await loadRows(tx, context, path, header, onProgress);
    for (const { script } of later) await execute(tx, raw(script));
    await execute(tx, raw(CREATE_VIEWS));
    await tx.secret.createMany({ data: secrets, skipDuplicates: true });
    const loaded = await tx.article.count();
    await repeatErasures(tx, context, erasures);
    // A server may be running, so an old backup's sources are closed before anyone can read them.
    await closeKeyedSources({ ...context, db: tx, transaction: (work) => work(tx) });
    const articles = await tx.article.findMany({ select: { id: true }, orderBy: { id: 'desc' } });
    for (const some of chunk(
      chunk(
        articles.map(({ id }) => id),
        ARTICLES_PER_INDEX_JOB,
      ),
      200,
    )) {
      await context.queue.send(
        tx,
        'stories',
        some.map((articleIds) => ({ articleIds })),
      );
    }
    return loaded - articles.length;
  }, DAY);
}

export interface Restored {
  /** Where a record of erasures was found. */
  erasureRecords: string[];
  articlesErased: number;
}

/** Loads a backup, repeats every later erasure that it can find or is given, and queues the indexing of its articles. */
export async function restore(
  context: Context,
  path: string,
  { erasures, onProgress }: { erasures?: string[]; onProgress?: OnProgress } = {},
): Promise<Restored> {
  const { places, notes } = await findErasures(context.settings, path, erasures);
  const articlesErased = await loadBackup(context, path, notes, onProgress);
  await noteErasures(context);
  return { erasureRecords: places, articlesErased };
}

/** Once the articles are indexed, gives their passages the vectors that they had. Any that is missed is made again. */
export async function restoreVectors(context: Context, path: string): Promise<void> {
  const dimensions = new Map<string, number>();
  for await (const { section, rows } of readBatches(path)) {
    if (section !== VECTORS) continue;
    const stored = await select<{ model: string; size: number }>(
      context.db,
      sql`INSERT INTO passage_vectors SELECT given.*
        FROM json_populate_recordset(NULL::passage_vectors, ${`[${rows.join()}]`}::json) given
        JOIN passages ON id = passage_id ON CONFLICT DO NOTHING RETURNING model, vector_dims(embedding) AS size`,
    );
    for (const { model, size } of stored) dimensions.set(model, size);
  }
  for (const [model, size] of dimensions) await ensureVectorIndex(context, model, size);
}
