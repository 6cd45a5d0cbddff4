import { delay } from 'es-toolkit';
import pg from 'pg';

/** For each millisecond that visitors go unhindered, they may be held up for this many. So they keep a third of the time. */
const HELD_PER_FREE = 2;
/** Long enough for a member's page, and too short for a visitor to mind. */
const LONGEST_HOLD_MS = 400;

/** Lets members' requests go first. A member then waits for at most the one statement of a visitor's that has begun. */
export class RightOfWay {
  readonly #claims = new Set<Promise<unknown>>();
  #allowance = 0;
  #freeSince = -Infinity;
  #hold: Promise<void> | null = null;

  /** Visitors give way until `done` resolves. */
  claim(done: Promise<unknown>): void {
    this.#claims.add(done);
    void done.then(() => this.#claims.delete(done));
  }

  get isHolding(): boolean {
    return this.#hold !== null;
  }

  async giveWay(): Promise<void> {
    if (this.#claims.size > 0) this.#hold ??= this.#waitForClaims();
    await this.#hold;
  }

  async #waitForClaims(): Promise<void> {
    const began = performance.now();
    const allowed = Math.min(LONGEST_HOLD_MS, this.#allowance + HELD_PER_FREE * (began - this.#freeSince));
    await Promise.race([Promise.all(this.#claims), delay(allowed)]);
    this.#freeSince = performance.now();
    this.#allowance = Math.max(0, allowed - (this.#freeSince - began));
    this.#hold = null;
  }
}

type OnConnected = Parameters<pg.Pool['connect']>[0];

/** Each statement, or transaction, gives way before it takes a connection. */
export class VisitorsPool extends pg.Pool {
  readonly rightOfWay = new RightOfWay();
  #uses = 0;

  override connect(): Promise<pg.PoolClient>;
  override connect(onConnected: OnConnected): void;
  override connect(onConnected?: OnConnected): Promise<pg.PoolClient> | void {
    this.#uses += 1;
    const givenWay = this.rightOfWay.giveWay();
    if (!onConnected) return givenWay.then(() => super.connect());
    void givenWay.then(() => super.connect(onConnected));
  }

  /** Gives the function that tells whether the pool has been left alone since that function was last called. */
  watch(): () => boolean {
    let seen = -1;
    return () => {
      const wasUnused = seen === this.#uses;
      const isBusy = this.rightOfWay.isHolding || this.idleCount < this.totalCount;
      seen = isBusy ? -1 : this.#uses;
      return wasUnused && !isBusy;
    };
  }
}
