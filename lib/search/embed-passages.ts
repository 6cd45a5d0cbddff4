import { toSql } from 'pgvector';
import { chunks } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { fromNow, MINUTE } from '@/lib/core/time';
import { execute, select, sql } from '@/lib/db/sql';
import { countPendingJobs } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import type { Embedder, SearchContext } from './embedder';
import { dropOtherModels, ensureVectorIndex } from './vector-index';

export const ARTICLES_PER_EMBED_JOB = 8;
const ARTICLES_PER_CATCH_UP = 5000;
/** Each indexed insert holds the embedded store for some milliseconds. */
const VECTORS_PER_INSERT = 4;

const lacksVector = (model: string) =>
  sql`NOT EXISTS (SELECT FROM passage_vectors v WHERE v.passage_id = p.id AND v.model = ${model})`;

async function storeVectors(context: SearchContext, ids: string[], vectors: number[][]): Promise<void> {
  // The lock on the passage keeps an edit or erasure meanwhile from failing the insert.
  await execute(
    context.db,
    sql`INSERT INTO passage_vectors (passage_id, model, embedding)
        SELECT p.id, ${context.embedder.model}, given.embedding::vector
        FROM unnest(${ids}::text[], ${vectors.map((vector) => toSql(vector))}::text[]) AS given (id, embedding)
        JOIN passages p USING (id) FOR KEY SHARE OF p ON CONFLICT DO NOTHING`,
  );
}

/** Gives a vector to each passage of these articles that lacks one. While the model is unavailable, the job waits. */
export async function embedArticles(context: SearchContext, articleIds: string[], signal?: AbortSignal): Promise<void> {
  const { db, embedder } = context;
  if (embedder.state().status === 'off') return;
  if (!(await embedder.load()))
    throw new BroadsheetError('unavailable', 'The embedding model is unavailable.', { retryAt: fromNow(5 * MINUTE) });
  const passages = await select<{ id: string; articleId: string; text: string }>(
    db,
    sql`SELECT p.id, p.article_id AS "articleId", a.title || E'\n' || p.text AS text FROM passages p JOIN articles a ON a.id = p.article_id
        WHERE p.article_id = ANY(${articleIds}::text[]) AND ${lacksVector(embedder.model)}`,
  );
  for (const [index, group] of chunks(passages, Math.max(embedder.batchSize, VECTORS_PER_INSERT)).entries()) {
    signal?.throwIfAborted();
    const vectors: number[][] = [];
    for (const batch of chunks(group, embedder.batchSize))
      vectors.push(
        ...(await embedder.embed(
          batch.map(({ text }) => text),
          batch.map(({ articleId }) => articleId),
        )),
      );
    if (index === 0) await ensureVectorIndex(context, embedder.model, vectors[0]?.length ?? 0);
    for (const places of chunks([...group.keys()], VECTORS_PER_INSERT)) {
      await storeVectors(
        context,
        places.map((place) => group[place]?.id ?? ''),
        places.map((place) => vectors[place] ?? []),
      );
    }
  }
}

/** From then on each new passage brings its own job, so an idle desk need not look again. */
const caughtUp = new WeakSet<Embedder>();

/** Queues the articles that have no vectors from the present model, newest first: after a change of model, or a restore. */
export async function catchUpVectors(context: SearchContext): Promise<void> {
  const { db, queue, embedder } = context;
  if (caughtUp.has(embedder) || !(await embedder.load()) || (await countPendingJobs(db, ['embed'])) > 0) return;
  const behind = await select<{ id: string }>(
    db,
    sql`SELECT DISTINCT p.article_id AS id FROM passages p WHERE ${lacksVector(embedder.model)} ORDER BY 1 DESC LIMIT ${ARTICLES_PER_CATCH_UP}`,
  );
  if (behind.length === 0) return dropOtherModels(context, embedder.model).then(() => void caughtUp.add(embedder));
  const jobs = chunks(
    behind.map(({ id }) => id),
    ARTICLES_PER_EMBED_JOB,
  ).map((articleIds) => ({ articleIds }));
  await queue.send(db, 'embed', jobs, { priority: -1, once: true });
}

export async function indexProgress({ db, embedder }: SearchContext): Promise<{ passages: number; embedded: number }> {
  return {
    passages: await db.passage.count(),
    embedded: await db.passageVector.count({ where: { model: embedder.model } }),
  };
}

export const EMBED_JOB: JobHandler<'embed', SearchContext> = {
  concurrency: 2,
  run: (context, [{ articleIds }], signal) => embedArticles(context, articleIds, signal),
};
