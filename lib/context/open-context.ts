import type { Logger } from 'pino';
import type { Settings } from '@/lib/core/settings';
import { MINUTE } from '@/lib/core/time';
import type { Holder } from '@/lib/db/embedded/open-embedded-store';
import { withFreshStatistics } from '@/lib/db/fresh-statistics';
import type { PrismaClient } from '@/lib/db/generated/client';
import { withLease } from '@/lib/db/leases';
import { type Database, openDatabase } from '@/lib/db/open-database';
import { EventLog } from '@/lib/events/event-log';
import { createFetcher } from '@/lib/fetch/create-fetcher';
import { requeueUnfinishedWork } from '@/lib/queue/job-table';
import { Queue } from '@/lib/queue/queue';
import type { Context } from './context';

export interface OpenContext extends Context {
  database: Database;
  visitorsTransaction: Context['transaction'];
  close(): Promise<void>;
}

// Prisma's clock also runs while a transaction waits its turn on the embedded store.
const PATIENCE = { maxWait: 2 * MINUTE, timeout: 5 * MINUTE };

/** Opens and migrates a store, with no parser or model. */
export async function openContext(settings: Settings, holder: Holder, log: Logger): Promise<OpenContext> {
  const database = await openDatabase(settings, holder, log);
  const db = database.prisma;
  const queue = new Queue(database.pool, log);
  const events = new EventLog();
  const transactionOn =
    (client: PrismaClient): Context['transaction'] =>
    async (work, timeout = PATIENCE.timeout) => {
      const { result, announceJobs } = await client.$transaction(
        async (tx) => ({ announceJobs: queue.holdArrivals(tx), result: await events.around(tx, () => work(tx)) }),
        { ...PATIENCE, timeout },
      );
      announceJobs();
      return result;
    };
  const transaction: Context['transaction'] = (work, timeout) =>
    transactionOn(db)((tx) => withFreshStatistics(tx, () => work(tx)), timeout);
  // pg-boss deadlocks if two processes make its queues at once.
  await (database.mode === 'postgres'
    ? withLease({ db, transaction }, ['queues'], () => queue.start())
    : queue.start());
  if (database.mode === 'owned') await requeueUnfinishedWork(db);

  const proxy = { httpProxy: settings.HTTP_PROXY, httpsProxy: settings.HTTPS_PROXY, noProxy: settings.NO_PROXY };
  const fetcher = createFetcher({
    hosts: settings.BROADSHEET_CRAWL_HOSTS,
    proxy,
    proxyResolves: settings.BROADSHEET_PROXY_RESOLVES,
  });

  async function close(): Promise<void> {
    await Promise.all([queue.stop(), fetcher.close()]);
    await database.close();
  }
  return {
    settings,
    log,
    db,
    database,
    transaction,
    visitorsDb: database.visitors,
    visitorsTransaction: transactionOn(database.visitors),
    queue,
    events,
    fetcher,
    close,
  };
}
