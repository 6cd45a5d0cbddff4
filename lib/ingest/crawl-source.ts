import pLimit from 'p-limit';
import type { ParserContext } from '@/lib/articles/parser';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { Source } from '@/lib/db/generated/client';
import { withLease } from '@/lib/db/leases';
import type { JobHandler } from '@/lib/queue/jobs';
import { originOf } from '@/lib/sources/address';
import { asAggregated } from '@/lib/sources/aggregated';
import { urlKeyOf } from '@/lib/sources/keys';
import { getSource } from '@/lib/sources/manage-sources';
import type { Outcome } from './arrival';
import { ingestWatched } from './ingest-watched';
import { readSource, type SourceReply } from './read-source';
import { recordFailure, unchangedSince, recordSuccesses } from './record-crawl';
import { storeFeed } from './store-feed';

export interface CrawlResult {
  created: number;
  existing: number;
  failed: number;
}

/** Many pages are fetched at once, but stored a few at a time, so that readers keep their share of the database. */
const watchedInTurn = pLimit(2);

async function refuseSecondCopy(db: Db, source: Source, url: string): Promise<void> {
  if (url === source.url) return;
  if (await db.source.findFirst({ where: { urlKey: urlKeyOf(url), id: { not: source.id }, removedAt: null } }))
    throw new BroadsheetError(
      'conflict',
      `This address leads to one at ${originOf(url)} that is already followed. Stop following this one.`,
    );
}

async function store(
  context: ParserContext,
  source: Source,
  reply: SourceReply,
  lost: AbortSignal,
): Promise<Outcome[]> {
  const found = reply.content?.items ?? [];
  const items = source.kind === 'aggregator' ? found.map((item) => asAggregated(item, source.url)) : found;
  const [page] = source.format === 'page' || source.format === 'catalogue' ? items : [];
  if (!page) return storeFeed(context, { source, items, reply, lost });
  const outcomes = await watchedInTurn(() => {
    lost.throwIfAborted();
    return ingestWatched(context, source, page);
  });
  await recordSuccesses(context, [{ source, reply, outcomes }]);
  return outcomes;
}

async function recordError(db: Db, source: Source, error: unknown, signal?: AbortSignal): Promise<void> {
  // Waiting our turn at a host is no fault of the source's.
  if (isBroadsheetError(error, 'rate_limited'))
    await db.source.updateMany({
      where: { ...unchangedSince(source), nextCrawlAt: { lt: error.retryAt } },
      data: { nextCrawlAt: error.retryAt },
    });
  else if (isBroadsheetError(error) && error.code !== 'unavailable' && !signal?.aborted)
    await recordFailure(db, source, error);
}

/** One reading. `goesOn` if it left a backlog and made headway, or if an admin changed what is to be read meanwhile. */
async function crawlOnce(
  context: ParserContext,
  source: Source,
  lost: AbortSignal,
  signal?: AbortSignal,
): Promise<{ outcomes: Outcome[]; goesOn: boolean }> {
  const { db } = context;
  try {
    const reply = await readSource(context, source, { signal });
    if ((await db.source.count({ where: unchangedSince(source) })) === 0) return { outcomes: [], goesOn: true };
    if (!source.lastCrawledAt || source.failures > 0) await refuseSecondCopy(db, source, reply.url);
    const outcomes = await store(context, source, reply, lost);
    const goesOn = Boolean(reply.hasMore) && (await getSource(db, source.id)).etag !== source.etag;
    return { outcomes, goesOn };
  } catch (error) {
    await recordError(db, source, error, signal);
    throw error;
  }
}

/**
 * Reads a source now, after any crawl of it that is under way, and gives what became of each item. A failure is
 * recorded on the source, and thrown. A job gives its `signal`, and leaves a paused source alone.
 */
export function crawlItems(context: ParserContext, sourceId: string, signal?: AbortSignal): Promise<Outcome[]> {
  const { db } = context;
  return withLease(context, [`crawl ${sourceId}`], async (_, lost) => {
    const outcomes: Outcome[] = [];
    for (;;) {
      const source = await getSource(db, sourceId);
      if (signal && source.paused) return outcomes;
      if (source.format === 'import' || source.format === 'sample' || source.removedAt)
        throw new BroadsheetError('conflict', 'This source is not crawled: it was imported or removed.');
      const reading = await crawlOnce(context, source, lost, signal);
      outcomes.push(...reading.outcomes);
      if (!reading.goesOn) return outcomes;
      signal?.throwIfAborted();
    }
  });
}

export async function crawlSource(context: ParserContext, sourceId: string): Promise<CrawlResult> {
  const outcomes = await crawlItems(context, sourceId);
  const count = (status: Outcome['status']): number => outcomes.filter((outcome) => outcome.status === status).length;
  return { created: count('created'), existing: count('existing'), failed: count('failed') };
}

/** The scheduled crawl. The source keeps its own back-off, so only a wait for the host goes back to the queue. */
export async function crawlOnSchedule(context: ParserContext, sourceId: string, signal: AbortSignal): Promise<void> {
  await crawlItems(context, sourceId, signal).catch((error: unknown) => {
    if (!isBroadsheetError(error) || ['rate_limited', 'unavailable'].includes(error.code) || signal.aborted)
      throw error;
  });
}

/** Most crawls merely wait on a host, so many can be under way. */
export const CRAWL_JOB: JobHandler<'crawl', ParserContext> = {
  concurrency: 96,
  run: (context, [{ sourceId }], signal) => crawlOnSchedule(context, sourceId, signal),
};
