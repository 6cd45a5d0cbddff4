import { chunk } from 'es-toolkit';
import type { Context } from '@/lib/context/context';
import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { Jobs } from '@/lib/queue/jobs';
import { MAIL, PDF } from '@/lib/sources/parse/item';
import { KEYS_STEP } from './close-keyed-sources';
import { ARTICLES_PER_JOB } from './rebuild';

const ARTICLES_PER_NAMES_JOB = 100;

async function rebuildsFor(db: Db, step: string): Promise<Jobs['rebuild'][]> {
  if (step === 'visibility' || step === 'names') return [];
  if (step === 'denylist') return [{ namesAfter: '' }];
  if (step !== 'documents') return [{ after: undefined }];
  const articles = await db.article.findMany({
    where: { revisions: { some: { sighting: { contentType: { in: [PDF, MAIL] } } } } },
    select: { id: true },
  });
  return chunk(articles, ARTICLES_PER_JOB).map((some) => ({ articleIds: some.map(({ id }) => id) }));
}

/** Newest first, so that the names of the day come first. */
async function queueNames(tx: Db, queue: Context['queue']): Promise<void> {
  const articles = await select<{ id: string }>(tx, sql`SELECT id FROM articles ORDER BY ranked_at DESC, id`);
  const jobs = chunk(idsOf(articles), ARTICLES_PER_NAMES_JOB).map((articleIds) => ({ articleIds, isUpgrade: true }));
  await queue.send(tx, 'names', jobs, { priority: -1 });
}

/** Queues the work that a migration asked for: a whole rebuild, a new reading of PDFs and mail, another pass of the denylist, the learning of names, or what visitors may see. */
export async function finishUpgrade({ db, transaction, queue }: Context): Promise<void> {
  if ((await db.upgradeStep.count()) === 0) return;
  await transaction(async (tx) => {
    const steps = await select<{ name: string }>(
      tx,
      sql`DELETE FROM upgrade_steps WHERE name <> ${KEYS_STEP} RETURNING name`,
    );
    if (steps.some(({ name }) => name === 'visibility')) await queue.send(tx, 'visibility', [{}], { once: true });
    if (steps.some(({ name }) => name === 'names')) await queueNames(tx, queue);
    for (const { name } of steps) await queue.send(tx, 'rebuild', await rebuildsFor(tx, name), { priority: -1 });
  });
}
