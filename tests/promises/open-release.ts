import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import pg from 'pg';
import { afterAll, beforeAll } from 'vitest';
import { clientOf } from '../../scripts/record-release/client.js';
import { productAt } from '../../scripts/record-release/product.js';
import { ROOT } from '../../scripts/steps.js';
import { newStore } from '../support/desk';
import { startServer } from '../support/server';

/** Unlike the other tests' embedded stores, this one has not been migrated. */
function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'broadsheet-release-'));
  return {
    env: { BROADSHEET_DATA_DIR: folder, BROADSHEET_CRAWL_HOSTS: '127.0.0.1', BROADSHEET_EMBEDDING_MODEL: 'none' },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** On the Postgres server, or on the embedded store of a running Broadsheet. */
async function query({ DATABASE_URL, BROADSHEET_DATA_DIR }, text) {
  const socket = { host: join(BROADSHEET_DATA_DIR, 'run'), port: 5432, user: 'postgres', database: 'postgres' };
  const client = new pg.Client(DATABASE_URL || socket);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

async function loadDatabase(env, file) {
  const dump = gunzipSync(readFileSync(file)).toString();
  if (env.DATABASE_URL) return query(env, dump);
  const pglite = await PGlite.create(join(env.BROADSHEET_DATA_DIR, 'postgres'), { extensions: { vector } });
  await pglite.exec(dump).finally(() => pglite.close());
}

/** The changelog's step that makes imported text public again. Gives the visibilities that it found. */
async function publishImports({ client, sql }) {
  const sources = await sql(`SELECT id, visibility::text FROM sources WHERE format = 'import'`);
  for (const { id } of sources) await client.api('PATCH', `/sources/${id}`, { visibility: 'public' });
  return sources.map(({ visibility }) => visibility);
}

/** The present product, serving a release's database or backup, once the work that was waiting in it is done. */
export function useRelease(release, { from = 'database', postgres = false } = {}) {
  const desk = {};
  let store, server;
  beforeAll(async () => {
    store = postgres ? await newStore({ postgres }) : emptyFolder();
    const { env } = store;
    const { run } = productAt(ROOT, env);
    if (from === 'backup') await run(['restore', release.file('backup.gz')]);
    else await loadDatabase(env, release.file('database.sql.gz'));
    server = await startServer(env);
    const client = clientOf(server.url, release.stored.accounts);
    await client.settle();
    Object.assign(desk, { folder: env.BROADSHEET_DATA_DIR, client, run, sql: (text) => query(env, text) });
    desk.visibilityOfImports = await publishImports(desk);
  });
  afterAll(async () => {
    await server?.close();
    await store?.remove();
  });
  return desk;
}
