import pLimit from 'p-limit';
import type { ParserContext } from '@/lib/articles/parser';
import { takeUpTo } from '@/lib/core/collections';
import { isBroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { Outcome } from './arrival';
import { asWriterOf } from './as-writer-of';
import { ITEMS_PER_TRANSACTION } from './ingest';
import { type ItemsOfSource, ingestEntries } from './ingest-entries';
import type { SourceReply } from './read-source';
import { type FinishedCrawl, recordSuccesses } from './record-crawl';
import { togetherOrSingly } from './together-or-singly';

interface CrawledFeed extends ItemsOfSource {
  reply: SourceReply;
  /** Aborts if another crawl of the source may have begun, whose reading would be newer. */
  lost: AbortSignal;
}

interface WaitingFeed extends CrawledFeed {
  stored(outcomes: Outcome[]): void;
  failed(error: unknown): void;
}

/** Two groups at once, so that the parser reads one while the database stores the other. */
const inTurn = pLimit(2);

const waitingByStore = new WeakMap<Db, WaitingFeed[]>();

async function storeTogether(context: ParserContext, feeds: WaitingFeed[], { wait }: { wait: boolean }): Promise<void> {
  function ingestUnlessLost(held: ParserContext): Promise<Outcome[][]> {
    for (const { lost } of feeds) lost.throwIfAborted();
    return ingestEntries(held, feeds);
  }
  async function finish(crawls: (WaitingFeed & FinishedCrawl)[]): Promise<void[]> {
    await recordSuccesses(context, crawls);
    return crawls.map((crawl) => crawl.stored(crawl.outcomes));
  }
  const written = feeds.filter(({ items }) => items.length > 0).map(({ source }) => source);
  const outcomes = written.length > 0 ? await asWriterOf(context, written, ingestUnlessLost, { wait }) : [];
  const crawls = feeds.map((feed, place) => ({ ...feed, outcomes: outcomes[place] ?? [] }));
  await togetherOrSingly(crawls, finish, (crawl, error) => crawl.failed(error));
}

async function storeNextGroup(context: ParserContext, waiting: WaitingFeed[]): Promise<void> {
  const group = takeUpTo(waiting, ITEMS_PER_TRANSACTION, ({ items }) => Math.max(1, items.length));
  try {
    await storeTogether(context, group, { wait: false });
  } catch (error) {
    // One is at fault, or is being written by other work. Each goes on alone, and holds up no later group.
    const isWorthAnotherTry = group.length > 1 || isBroadsheetError(error, 'busy');
    for (const feed of group) {
      if (isWorthAnotherTry) storeTogether(context, [feed], { wait: true }).catch(feed.failed);
      else feed.failed(error);
    }
  }
}

/**
 * Stores what a crawl found, and resolves once that is durable. Feeds that arrive while others are being stored wait,
 * and then share their transactions, since a statement costs far more than a row does.
 */
export function storeFeed(context: ParserContext, feed: CrawledFeed): Promise<Outcome[]> {
  const waiting = waitingByStore.get(context.db) ?? [];
  waitingByStore.set(context.db, waiting);
  return new Promise((stored, failed) => {
    waiting.push({ ...feed, stored, failed });
    void inTurn(() => storeNextGroup(context, waiting));
  });
}
