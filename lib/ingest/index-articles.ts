import { chunks, unique } from '@/lib/collections';
import type { Context } from '@/lib/context';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { joinStories } from '@/lib/headlines/join-stories';
import { ARTICLES_PER_EMBED_JOB } from '@/lib/search/embed-passages';
import { indexPassages } from '@/lib/search/index-passages';

/** Bounds how long one transaction keeps the embedded store's readers waiting. */
const CHARACTERS_PER_TRANSACTION = 60_000;
const ARTICLES_PER_READ = 50;

/** Makes the current text of these articles searchable, and queues what reads it next. Call it under the index lock. */
export async function indexWithin(tx: Db, { queue, settings }: Context, articleIds: string[]): Promise<void> {
  const current = await tx.article.findMany({ where: { id: { in: articleIds } }, select: { revisionId: true } });
  const revisions = await tx.revision.findMany({
    where: { id: { in: current.map(({ revisionId }) => revisionId) } },
    select: { id: true, articleId: true, title: true, text: true },
  });
  const changed = new Set(await indexPassages(tx, revisions));
  if (settings.BROADSHEET_EMBEDDING_MODEL.toLowerCase() !== 'none') {
    await queue.send(
      tx,
      'embed',
      chunks([...changed], ARTICLES_PER_EMBED_JOB).map((ids) => ({ articleIds: ids })),
    );
  }
}

async function* batchesBySize(db: Db, articleIds: string[]): AsyncGenerator<string[]> {
  for (const ids of chunks(articleIds, ARTICLES_PER_READ)) {
    const sizes = await db.$queryRaw<{ id: string; size: number }[]>`
      SELECT a.id, octet_length(r.text) AS size FROM articles a JOIN revisions r ON r.id = a.revision_id WHERE a.id = ANY(${ids}::text[])`;
    let [batch, total] = [[] as string[], 0];
    for (const { id, size } of sizes) {
      batch.push(id);
      total += size;
      if (total < CHARACTERS_PER_TRANSACTION) continue;
      yield batch;
      [batch, total] = [[], 0];
    }
    if (batch.length > 0) yield batch;
  }
}

/** Stories come first, since the front page waits for them. The search index follows. */
export async function placeArticles(context: Context, ids: string[]): Promise<void> {
  const { db, queue, settings } = context;
  const articleIds = unique(ids);
  await joinStories(context, articleIds);
  await queue.send(
    db,
    'index',
    chunks(articleIds, ARTICLES_PER_READ).map((some) => ({ articleIds: some })),
  );
  if (settings.BROADSHEET_CHAT_MODEL) await queue.send(db, 'notes', [{}], { once: true });
}

export async function indexArticles(context: Context, ids: string[]): Promise<void> {
  for await (const batch of batchesBySize(context.db, unique(ids))) {
    await context.transaction(async (tx) => {
      await lock(tx, 'index');
      await indexWithin(tx, context, batch);
    });
  }
}
