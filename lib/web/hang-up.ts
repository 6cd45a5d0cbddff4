// Next gives a route its request's signal, but a page or an action none.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { ServerResponse } from 'node:http';

// Next bundles its own copies of lib/, and a registered symbol exists once.
const SLOT = Symbol.for('broadsheet.hangUp');
const slots = globalThis as { [SLOT]?: AsyncLocalStorage<AbortSignal> };
const signals = (slots[SLOT] ??= new AsyncLocalStorage());

export function watchingForHangUp(response: ServerResponse, answer: () => void): void {
  const hangUp = new AbortController();
  response.once('close', () => response.writableFinished || hangUp.abort());
  signals.run(hangUp.signal, answer);
}

/** Aborted once the caller of the request that is being answered has hung up. */
export const hangUpSignal = (): AbortSignal | undefined => signals.getStore();
