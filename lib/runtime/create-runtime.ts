import type { Logger } from 'pino';
import { createParser } from '@/lib/articles/create-parser';
import { loadSessionSecret } from '@/lib/auth/session-secret';
import type { Context } from '@/lib/context/context';
import type { Settings } from '@/lib/core/settings';
import { MINUTE } from '@/lib/core/time';
import type { Holder } from '@/lib/db/embedded/open-embedded-store';
import { withFreshStatistics } from '@/lib/db/fresh-statistics';
import type { PrismaClient } from '@/lib/db/generated/client';
import { withLease } from '@/lib/db/leases';
import { openDatabase } from '@/lib/db/open-database';
import { EventLog } from '@/lib/events/event-log';
import { createFetcher } from '@/lib/fetch/create-fetcher';
import { PromptGuard } from '@/lib/guard/prompt-guard';
import { createLocalModels } from '@/lib/models/local-models';
import { requeueUnfinishedWork } from '@/lib/queue/job-table';
import { Queue } from '@/lib/queue/queue';
import { createEmbedder } from '@/lib/search/create-embedder';
import { closeKeyedSources } from '@/lib/upkeep/close-keyed-sources';
import { createLogger } from './create-logger';
import type { Runtime } from './runtime';
import type { ThreadTasks } from './thread-tasks';

// Prisma's clock also runs while a transaction waits its turn on the embedded store.
const PATIENCE = { maxWait: 2 * MINUTE, timeout: 5 * MINUTE };

/** Opens and migrates the database. Nothing is crawled or loaded until it is asked for. */
export async function createRuntime(
  settings: Settings,
  holder: Holder,
  log: Logger = createLogger(settings),
): Promise<Runtime> {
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
  const sessionSecret = await loadSessionSecret({ db, settings });

  const proxy = { httpProxy: settings.HTTP_PROXY, httpsProxy: settings.HTTPS_PROXY, noProxy: settings.NO_PROXY };
  const fetcher = createFetcher({
    hosts: settings.BROADSHEET_CRAWL_HOSTS,
    proxy,
    proxyResolves: settings.BROADSHEET_PROXY_RESOLVES,
  });
  await closeKeyedSources({ settings, log, db, visitorsDb: database.visitors, transaction, queue, events, fetcher });
  const guard = new PromptGuard(db, settings);
  const models = createLocalModels(settings, log);
  const embedder = createEmbedder(settings, guard, models);
  const parser = createParser<ThreadTasks>();

  async function close(): Promise<void> {
    await Promise.all([queue.stop(), models.close(), parser.close(), fetcher.close()]);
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
    guard,
    models,
    embedder,
    parser,
    sessionSecret,
    close,
  };
}
