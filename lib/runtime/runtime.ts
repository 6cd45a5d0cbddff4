import type { Parser } from '@/lib/articles/parser';
import type { GuardContext } from '@/lib/guard/guard';
import type { SearchContext } from '@/lib/search/embedder';
import type { StoreContext } from '@/lib/upkeep/backup/back-up';
import type { ThreadTasks } from './thread-tasks';

/** Everything that a process builds once. */
export interface Runtime extends GuardContext, SearchContext, StoreContext {
  parser: Parser<ThreadTasks>;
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
