import { chunk, uniq } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Parser } from '@/lib/articles/parser';
import { currentTexts, STAMP, unchanged } from '@/lib/articles/revision-texts';
import { batchesOf, idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { MINUTE, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { learnNamesFrom, recordMentions } from '@/lib/entities/record-mentions';
import type { EventLog } from '@/lib/events/event-log';
import { joinStories } from '@/lib/headlines/join-stories';
import { waitWhileCrawlsFlood } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import { indexPassages } from '@/lib/search/index-passages';
import type { Indexable, preparePassages } from '@/lib/search/prepare-passages';
import { queueVectors } from '@/lib/search/queue-vectors';

export interface IndexContext extends Context {
  parser: Parser<{ preparePassages: typeof preparePassages }>;
}

/** About as much as one step of indexing takes. */
const CHARACTERS_PER_BATCH = 160_000;
const ARTICLES_PER_JOB = 100;

async function recordIndexed(tx: Db, events: EventLog, revisionIds: string[]): Promise<void> {
  const fresh = await select<{ subjectId: string; otherId: string; code: 'text' | 'edit' }>(
    tx,
    sql`UPDATE articles a SET indexed_revision_id = r.id FROM revisions r
        WHERE r.id = ANY(${revisionIds}::text[]) AND a.id = r.article_id AND a.indexed_revision_id IS DISTINCT FROM r.id
        RETURNING a.id AS "subjectId", r.id AS "otherId", (SELECT CASE WHEN r.is_edit
          AND indexed_revision_id IS NOT NULL THEN 'edit' ELSE 'text' END FROM articles WHERE id = a.id) AS code`,
  );
  events.record(
    tx,
    fresh.map((event) => ({ kind: 'article_indexed', ...event })),
  );
}

async function indexBatch(
  { db, transaction, parser, queue, events, settings }: IndexContext,
  articleIds: string[],
): Promise<void> {
  const revisions = await select<Indexable & { stamp: string }>(
    db,
    sql`SELECT r.id, a.id AS "articleId", r.title, r.text, ${STAMP} AS stamp FROM ${currentTexts(articleIds)}`,
  );
  const passages = await parser.run('preparePassages', revisions);
  async function step(tx: Db): Promise<boolean> {
    await lock(tx, 'index');
    // Whoever has changed a text since it was read indexes it themselves.
    const stillCurrent = new Set(await unchanged(tx, revisions));
    const current = revisions.flatMap((revision, index) => (stillCurrent.has(revision) && passages[index]) || []);
    const { done } = await indexPassages(tx, current);
    if (done) await recordIndexed(tx, events, uniq(current.map(({ revisionId }) => revisionId)));
    if (done && settings.BROADSHEET_EMBEDDING_MODEL.toLowerCase() !== 'none') await queueVectors(tx, queue, articleIds);
    return done;
  }
  while (!(await transaction(step)));
}

/** Newest first. */
function newsAmong(db: Db, ids: string[]): Promise<{ id: string; size: number }[]> {
  return select(
    db,
    sql`SELECT a.id, octet_length(r.text) AS size FROM ${currentTexts(ids)} ORDER BY a.ranked_at DESC, a.id`,
  );
}

/** Stories come first, since the front page waits for them. The search index follows. */
export async function placeArticles(context: Context, ids: string[]): Promise<void> {
  const { db, queue, settings } = context;
  const articleIds = (await newsAmong(db, ids)).map(({ id }) => id);
  await learnNamesFrom(context, articleIds);
  await joinStories(context, articleIds);
  await queue.send(
    db,
    'index',
    chunk(articleIds, ARTICLES_PER_JOB).map((some) => ({ articleIds: some })),
  );
  if (settings.BROADSHEET_CHAT_MODEL) await queue.send(db, 'notes', [{}], { once: true });
}

/** Makes the current text of these articles searchable, and queues their vectors and the learning of names. */
export async function indexArticles(context: IndexContext, ids: string[]): Promise<void> {
  const articles = await newsAmong(context.db, ids);
  const leastSize = CHARACTERS_PER_BATCH / ARTICLES_PER_JOB;
  const batches = batchesOf(articles, CHARACTERS_PER_BATCH, ({ size }) => Math.max(size, leastSize));
  // Two at once, so that one is cut into passages while the database stores the other.
  await pLimit(2).map(batches.map(idsOf), async (batch) => {
    await indexBatch(context, batch);
    // After the index, so that a name which is learned meanwhile is found either here or by its own search.
    await recordMentions(context, batch);
  });
  await context.queue.send(
    context.db,
    'names',
    chunk(idsOf(articles), ARTICLES_PER_JOB).map((articleIds) => ({ articleIds })),
  );
}

export const STORIES_JOB: JobHandler<'stories', Context> = {
  concurrency: 1,
  batch: 10,
  async run(context, jobs, signal) {
    await placeArticles(
      context,
      jobs.flatMap(({ articleIds }) => articleIds),
    );
    // Each call first reads every report of the days around, so in a rush it lets more gather for the next.
    await waitWhileCrawlsFlood(context.db, 1.5 * SECOND, signal);
  },
};

export const INDEX_JOB: JobHandler<'index', IndexContext> = {
  concurrency: 1,
  batch: 5,
  async run(context, jobs, signal) {
    await waitWhileCrawlsFlood(context.db, MINUTE, signal);
    await indexArticles(
      context,
      jobs.flatMap(({ articleIds }) => articleIds),
    );
  },
};
