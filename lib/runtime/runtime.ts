import type { Parser } from '@/lib/articles/parser';
import type { Person } from '@/lib/auth/viewer';
import type { Store } from '@/lib/db/client';
import type { Database } from '@/lib/db/open-database';
import type { GuardContext } from '@/lib/guard/guard';
import type { SearchContext } from '@/lib/search/embedder';
import type { StoreContext } from '@/lib/upkeep/backup/back-up';
import type { Metrics } from '@/lib/upkeep/metrics';
import type { ThreadTasks } from './thread-tasks';

/** Everything that a process builds once. */
export interface Runtime extends GuardContext, SearchContext, StoreContext {
  database: Database;
  visitorsTransaction: Store['transaction'];
  parser: Parser<ThreadTasks>;
  metrics: Metrics;
  /** Seals session cookies. Every process on one database has the same. */
  sessionSecret: string;
  close(): Promise<void>;
}

// Next bundles its own copies of lib/, so a module's variable would exist several times. A registered symbol exists once.
const SLOT = Symbol.for('broadsheet.runtime');

const slots = globalThis as { [SLOT]?: Runtime };

export function shareRuntime(runtime: Runtime): void {
  slots[SLOT] = runtime;
}

/** How pages, actions and routes reach the runtime that `broadsheet serve` built. */
export function getRuntime(): Runtime {
  const runtime = slots[SLOT];
  if (!runtime) throw new Error('The site was started without its runtime. Use "npm start" or "npm run dev".');
  return runtime;
}

/** The runtime as one viewer may use it. Pages, routes and actions are given no other, so a visitor has only the views. */
export function seenBy(runtime: Runtime, viewer: Person | null): Runtime {
  return viewer ? runtime : { ...runtime, db: runtime.visitorsDb, transaction: runtime.visitorsTransaction };
}

/** The whole store, for signing in, for links that carry their own secret, and for the sample edition's originals. */
export const unscopedRuntime = getRuntime;
