import type { Logger } from 'pino';
import type { Db } from '@/lib/db/client';
import type { EventLog } from '@/lib/events/event-log';
import type { Fetcher } from '@/lib/fetch/create-fetcher';
import type { Queue } from '@/lib/queue/queue';
import type { Settings } from './settings';

/** What every part of lib/ may use. Parts that need a parser or a model extend it, so the rest cannot reach one. */
export interface Context {
  settings: Settings;
  db: Db;
  queue: Queue;
  events: EventLog;
  fetcher: Fetcher;
  log: Logger;
  /** Inside `work`, use only `tx`: on the embedded store, `db` waits for the transaction to end. */
  transaction<T>(work: (tx: Db) => Promise<T>, timeout?: number): Promise<T>;
}
