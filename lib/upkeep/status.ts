import { hasBacklog } from '@/lib/archive/log/backlog';
import { RawArchive } from '@/lib/archive/raw-archive';
import type { Db } from '@/lib/db/client';
import { outage } from '@/lib/db/outage';
import { select, sql } from '@/lib/db/sql';
import { type ModelState, TASK_NAMES } from '@/lib/models/tasks';
import { countPendingJobs } from '@/lib/queue/job-table';
import type { SearchContext } from '@/lib/search/embedder';

export interface Status {
  articles: number;
  archived: number;
  pendingJobs: number;
  embeddings: ModelState['status'];
  /** The local models. */
  models: Record<string, ModelState['status']>;
}

export async function getStatus({ db, embedder, models }: SearchContext): Promise<Status> {
  // Checks improve once the large model has arrived, so whoever waits for the desk to settle waits for that too.
  const downloads = Number(models.state('large-entailment').status === 'loading');
  const logging = Number(await hasBacklog(db));
  return {
    // An upgrade's step becomes a job. It is counted first, so that it cannot slip between the two counts.
    pendingJobs: (await db.upgradeStep.count()) + (await countPendingJobs(db)) + downloads + logging,
    articles: await db.article.count(),
    archived: await new RawArchive(db).count({ erased: false }),
    embeddings: embedder.state().status,
    models: Object.fromEntries(TASK_NAMES.map((task) => [task, models.state(task).status])),
  };
}

export async function requireDatabase(db: Db): Promise<void> {
  await select(db, sql`SELECT 1 AS up`).catch((cause: unknown) => {
    throw outage(cause);
  });
}

export async function databaseBytes(db: Db): Promise<number> {
  const [row] = await select<{ bytes: number }>(db, sql`SELECT pg_database_size(current_database())::float8 AS bytes`);
  return row?.bytes ?? 0;
}
