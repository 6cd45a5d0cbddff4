import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import type { Logger } from 'pino';
import { BroadsheetError, messageOf } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { type Holder, openEmbeddedStore } from './embedded/open-embedded-store';
import { PrismaClient } from './generated/client';
import { adaptSessions, connectionOf, POOLED, shutOutDataApi } from './hosted-postgres';
import { migrate } from './migrate';
import { VisitorsPool } from './right-of-way';
import { searchPathOption } from './session-settings';
import { CREATE_VIEWS, VISITORS_SCHEMA } from './visitors/create-views';

export interface Database {
  prisma: PrismaClient;
  /** The same store through the visitors' views, on connections of its own. */
  visitors: PrismaClient;
  pool: pg.Pool;
  visitorsPool: VisitorsPool;
  /** `owned`: this process runs the embedded store. `joined`: a running server does. */
  mode: 'owned' | 'joined' | 'postgres';
  close(): Promise<void>;
}

const POOL_SIZE = 10;
/** However many visitors there are, this few of their statements stand before a member's. */
const VISITORS_POOL_SIZE = 3;
const CONNECT_TIMEOUT_MS = 120_000;

async function connectAndMigrate(pool: pg.Pool, isServer: boolean): Promise<void> {
  // An address that cannot be read is thrown at once, not rejected.
  const connect = async (): Promise<pg.PoolClient> => pool.connect();
  const client = await connect().catch((cause: NodeJS.ErrnoException) => {
    if (/unsupported startup parameter/i.test(cause.message))
      throw new BroadsheetError('bad_setting', POOLED, { cause });
    throw new BroadsheetError(
      'unavailable',
      `Cannot reach the database: ${messageOf(cause) || cause.code}. Check DATABASE_URL.`,
      { cause },
    );
  });
  let isOutdated = false;
  try {
    isOutdated = isServer && (await adaptSessions(pool, client));
    if (!isOutdated) await migrate(client);
    if (!isOutdated) await client.query(CREATE_VIEWS);
    if (!isOutdated && isServer) await shutOutDataApi(client);
  } finally {
    client.release(isOutdated);
  }
  if (isOutdated) await connectAndMigrate(pool, isServer);
}

function createPool<Pool extends pg.Pool>(
  Kind: new (config: pg.PoolConfig) => Pool,
  connection: pg.PoolConfig,
  max: number,
  log: Logger,
): Pool {
  const pool = new Kind({ ...connection, max, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  // Without listeners, a connection that the server drops would end the process. Its queries fail by themselves.
  pool.on('error', (error) => log.debug({ err: error }, 'An idle database connection was lost'));
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/** Prisma names the views by their schema, and plain SQL finds them first on its search path. */
async function visitorsOptions(pool: pg.Pool): Promise<string> {
  const { rows } = await pool.query<{ search_path: string }>('SHOW search_path');
  const path = `${VISITORS_SCHEMA},${rows[0]?.search_path}`;
  return `${pool.options.options ?? ''} ${searchPathOption(path)}`.trim();
}

export async function openDatabase(settings: Settings, holder: Holder, log: Logger): Promise<Database> {
  const store = settings.DATABASE_URL ? null : await openEmbeddedStore(settings.BROADSHEET_DATA_DIR, holder, log);
  const connection = store?.connection ?? connectionOf(settings.DATABASE_URL ?? '');
  const pool = createPool(pg.Pool, connection, POOL_SIZE, log);
  const options = await connectAndMigrate(pool, !store)
    .then(() => visitorsOptions(pool))
    .catch(async (error: unknown) => {
      await pool.end();
      await store?.close();
      throw error;
    });
  const visitorsPool = createPool(VisitorsPool, { ...connection, options }, VISITORS_POOL_SIZE, log);
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool), errorFormat: 'minimal' });
  const visitors = new PrismaClient({
    adapter: new PrismaPg(visitorsPool, { schema: VISITORS_SCHEMA }),
    errorFormat: 'minimal',
  });
  const close = async (): Promise<void> => {
    await Promise.all([prisma.$disconnect(), visitors.$disconnect()]);
    await Promise.all([pool.end(), visitorsPool.end()]);
    await store?.close();
  };
  return { prisma, visitors, pool, visitorsPool, mode: store?.mode ?? 'postgres', close };
}
