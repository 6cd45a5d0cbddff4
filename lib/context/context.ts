import type { Logger } from 'pino';
import type { Db, Store } from '@/lib/db/client';
import type { EventLog } from '@/lib/events/event-log';
import type { Fetcher } from '@/lib/fetch/create-fetcher';
import type { Queue } from '@/lib/queue/queue';
import type { Settings } from '@/lib/core/settings';

/** What every part of lib/ may use. Parts that need a parser or a model extend it, so the rest cannot reach one. */
export interface Context extends Store {
  /** For a writer that must know only what visitors may. Never use it inside a transaction. */
  visitorsDb: Db;
  settings: Settings;
  queue: Queue;
  events: EventLog;
  fetcher: Fetcher;
  log: Logger;
}
