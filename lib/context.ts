import type { Logger } from 'pino';
import type { Settings } from './config';
import type { Db } from './db/client';
import type { Fetcher } from './fetch/create-fetcher';
import type { Queue } from './queue/queue';

/** What every part of lib/ may use. Parts that need a parser or a model extend it, so the rest cannot reach one. */
export interface Context {
  settings: Settings;
  db: Db;
  queue: Queue;
  fetcher: Fetcher;
  log: Logger;
  /** Inside `work`, use only `tx`: on the embedded store, `db` waits for the transaction to end. */
  transaction<T>(work: (tx: Db) => Promise<T>, timeout?: number): Promise<T>;
}
