import { BroadsheetError } from '@/lib/core/errors';
import { fromNow, SECOND } from '@/lib/core/time';

export const MOST_WAITING = { ofOneAddress: 100, inAll: 500 };

type Turn = () => Promise<void>;

/**
 * Pages, and the embedded store, each have one thread. So visitors are served one at a time, their addresses in
 * rotation, and however many they are, a member or a health check shares those threads with only one of them.
 */
export class VisitorsLine {
  /** In the order in which the addresses are next. */
  readonly #waiting = new Map<string, Set<Turn>>();
  #count = 0;
  #isServing = false;

  /** Runs `turn`, which must not reject, when its time comes. Gives the function that gives up the place. Throws `busy`. */
  join(address: string, turn: Turn): () => void {
    const own = this.#waiting.get(address) ?? new Set();
    if (own.size >= MOST_WAITING.ofOneAddress || this.#count >= MOST_WAITING.inAll)
      throw new BroadsheetError('busy', 'Too many visitors are waiting. Try again shortly, or sign in.', {
        retryAt: fromNow(10 * SECOND),
      });
    this.#waiting.set(address, own.add(turn));
    this.#count += 1;
    if (!this.#isServing) void this.#serve();
    return () => this.#remove(address, turn);
  }

  #remove(address: string, turn: Turn): void {
    const own = this.#waiting.get(address);
    if (!own?.delete(turn)) return;
    this.#count -= 1;
    if (own.size === 0) this.#waiting.delete(address);
  }

  #sendToBack(address: string): void {
    const own = this.#waiting.get(address);
    if (own && this.#waiting.delete(address)) this.#waiting.set(address, own);
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    // A map's iterator also reaches the entries that are set while it runs.
    for (const [address, [turn]] of this.#waiting) {
      if (!turn) continue;
      this.#remove(address, turn);
      await turn();
      this.#sendToBack(address);
    }
    this.#isServing = false;
  }
}
