import { EventEmitter } from 'node:events';
import type { Pool } from 'pg';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { idsOfRetries, JOB_EXPIRY_SECONDS, queuesWithDueJobs } from './job-table';
import { JOB_NAMES, type JobName, type Jobs } from './jobs';

// Sixteen tries that start 10 s apart and double reach over a week, which outlasts most outages.
const RETRIES = { retryLimit: 16, retryDelay: 10, retryBackoff: true };
const KEEP_WAITING_MINUTES = 365 * 24 * 60;

/** How soon a job from another process is noticed. */
const POLL_EVERY = SECOND;

const ENDS_JOBS = /SELECT COUNT\(\*\) FROM results\s*$/;

export interface SendOptions {
  /** Higher runs sooner. */
  priority?: number;
  startAfter?: Date;
  /** Leave it out if the same job is already waiting. */
  once?: boolean;
}

/** Has pg-boss run a statement on `db`, which may be a transaction. */
const connectionOf = (db: Db): PgBoss.Db => ({
  executeSql: async (text, values) => ({ rows: await db.$queryRawUnsafe<object[]>(text, ...values) }),
});

export class Queue {
  /** Emits a job's name when one is due: at once if this process committed it, and otherwise at the next poll. */
  readonly arrivals = new EventEmitter().setMaxListeners(0);
  readonly boss: PgBoss;
  readonly #uncommitted = new WeakMap<Db, Set<JobName>>();

  readonly #pool: Pool;
  #poll?: NodeJS.Timeout;
  #isPolling = false;

  constructor(pool: Pool, log: Logger) {
    this.#pool = pool;
    // Nobody awaits the statement with which a worker completes its jobs, so a failure of it would end the process.
    // A job that it leaves behind lapses, and is tried again.
    const executeSql = (text: string, values: unknown[]) =>
      pool
        .query(text, values)
        .catch((error: unknown) => (ENDS_JOBS.test(text) ? { rows: [{ count: 0 }] } : Promise.reject(error)));
    this.boss = new PgBoss({
      db: { executeSql },
      schedule: false,
      maintenanceIntervalSeconds: 10,
      deleteAfterDays: 30,
      archiveFailedAfterSeconds: 30 * 86_400,
    });
    this.boss.on('error', (error) => log.warn({ err: error }, 'Queue upkeep failed'));
  }

  async start(): Promise<void> {
    await this.boss.start();
    const existing = (await this.boss.getQueues()).map(({ name }) => name);
    for (const name of JOB_NAMES.filter((job) => !existing.includes(job))) {
      await this.boss.createQueue(name, { name, policy: 'short' });
    }
    // A database that is down is reported by the work that needs it.
    this.#poll = setInterval(() => this.#announceDueJobs().catch(() => {}), POLL_EVERY).unref();
  }

  /** One query for all the queues that have workers here. */
  async #announceDueJobs(): Promise<void> {
    const names = JOB_NAMES.filter((name) => this.arrivals.listenerCount(name) > 0);
    if (names.length === 0 || this.#isPolling) return;
    this.#isPolling = true;
    const due = await queuesWithDueJobs(this.#pool, names).finally(() => (this.#isPolling = false));
    for (const name of due) this.arrivals.emit(name);
  }

  stop(): Promise<void> {
    clearInterval(this.#poll);
    return this.boss.stop({ graceful: false, close: false });
  }

  /** Given a transaction, the jobs exist if and only if it commits. */
  async send<N extends JobName>(
    db: Db,
    name: N,
    payloads: Jobs[N][],
    { priority, startAfter, once }: SendOptions = {},
  ): Promise<void> {
    if (payloads.length === 0) return;
    const keepUntil = new Date(Date.now() + KEEP_WAITING_MINUTES * 60_000);
    const jobs = payloads.map((data) => {
      const singletonKey = once ? JSON.stringify(data) : crypto.randomUUID();
      return {
        name,
        data,
        priority,
        startAfter,
        singletonKey,
        keepUntil,
        expireInSeconds: JOB_EXPIRY_SECONDS,
        ...RETRIES,
      };
    });
    await this.boss.insert(jobs, { db: connectionOf(db) });
    const held = this.#uncommitted.get(db);
    if (held) held.add(name);
    else this.arrivals.emit(name);
  }

  /** For work that is the same whoever does it: the job that runs now takes the place of those that wait to try again. */
  async supersedeRetries(db: Db, name: JobName): Promise<void> {
    const ids = await idsOfRetries(db, name);
    if (ids.length > 0) await this.boss.deleteJob(name, ids, { db: connectionOf(db) });
  }

  /** Holds back word of the jobs sent through `tx` until the function that this gives is called. */
  holdArrivals(tx: Db): () => void {
    const held = new Set<JobName>();
    this.#uncommitted.set(tx, held);
    return () => held.forEach((name) => this.arrivals.emit(name));
  }
}
