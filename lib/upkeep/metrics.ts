// Prometheus's metrics. Workers may be other processes, so all but requests' times are read from the database at each scrape.
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Context } from '@/lib/context/context';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { freeBytes } from '@/lib/db/disk-room';
import { TALLIES, type TallyName } from '@/lib/db/tallies';
import { callTotals } from '@/lib/guard/tokens-spent';
import { dueJobs } from '@/lib/queue/job-table';
import { JOB_NAMES } from '@/lib/queue/jobs';
import { countTroubledSources } from '@/lib/sources/list-sources';

/** From a kept page to a slow model's answer. */
const REQUEST_SECONDS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

const TALLY_HELP: Record<TallyName, string> = {
  crawls: 'Readings of a source.',
  messages: 'Tries to send a message.',
  backups: 'Backups, daily or by the command.',
};

function counter(registry: Registry, name: string, help: string, labelNames: string[]): Counter {
  return new Counter({ name: `broadsheet_${name}_total`, help, labelNames, registers: [registry] });
}

function gauge(registry: Registry, name: string, help: string, labelNames: string[] = []): Gauge {
  return new Gauge({ name: `broadsheet_${name}`, help, labelNames, registers: [registry] });
}

async function addTallies(registry: Registry, db: Db): Promise<void> {
  const tallies = await db.tally.findMany();
  const tallyOf = (name: TallyName, outcome: string) =>
    tallies.find((tally) => tally.name === name && tally.outcome === outcome);
  for (const name of Object.keys(TALLIES) as TallyName[]) {
    const total = counter(registry, name, TALLY_HELP[name], ['outcome']);
    for (const outcome of TALLIES[name]) total.inc({ outcome }, tallyOf(name, outcome)?.count ?? 0);
  }
  const lastBackupAt = tallyOf('backups', 'ok')?.lastAt;
  gauge(registry, 'last_backup_age_seconds', 'Since the last good backup. +Inf if none is on record.').set(
    lastBackupAt ? (Date.now() - lastBackupAt.getTime()) / SECOND : Infinity,
  );
}

async function addJobs(registry: Registry, db: Db): Promise<void> {
  const due = await dueJobs(db);
  const counts = gauge(registry, 'jobs_due', 'Jobs that are due and have not begun.', ['queue']);
  const ages = gauge(registry, 'oldest_job_age_seconds', 'How long the oldest of them has been due.', ['queue']);
  for (const queue of JOB_NAMES) {
    const jobs = due.find(({ name }) => name === queue);
    counts.set({ queue }, jobs?.count ?? 0);
    ages.set({ queue }, jobs?.oldestSeconds ?? 0);
  }
}

async function addModelCalls(registry: Registry, db: Db): Promise<void> {
  const calls = counter(registry, 'model_calls', 'Finished requests to a model.', ['feature', 'outcome']);
  const tokens = counter(registry, 'model_tokens', 'Tokens of those requests.', ['feature', 'direction']);
  for (const { feature, outcome, count, input, output } of await callTotals(db)) {
    calls.inc({ feature, outcome }, count);
    tokens.inc({ feature, direction: 'input' }, input);
    tokens.inc({ feature, direction: 'output' }, output);
  }
}

async function addStates(registry: Registry, { db, settings }: Context): Promise<void> {
  const { failing } = await countTroubledSources(db);
  gauge(registry, 'sources_failing', 'Sources that show an error.').set(failing);
  const waiting = await db.message.count({ where: { state: 'waiting' } });
  gauge(registry, 'messages_waiting', 'Messages that are yet to be taken.').set(waiting);
  const free = freeBytes(settings);
  if (free !== null) gauge(registry, 'disk_free_bytes', "Room on the embedded store's disk.").set(free);
}

export interface Metrics {
  /** `route` must come from a fixed list, and never be the path that was asked for. */
  timeRequest(route: string, status: number, seconds: number): void;
  scrape(): Promise<Response>;
}

export function createMetrics(context: Context): Metrics {
  const requests = new Histogram({
    name: 'broadsheet_request_duration_seconds',
    help: 'From the arrival of a request at this process to the end of its reply.',
    labelNames: ['route', 'status'],
    buckets: REQUEST_SECONDS,
    registers: [],
  });
  return {
    timeRequest: (route, status, seconds) =>
      requests.observe({ route, status: `${Math.floor(status / 100)}xx` }, seconds),
    async scrape() {
      const registry = new Registry();
      await addTallies(registry, context.db);
      await addJobs(registry, context.db);
      await addModelCalls(registry, context.db);
      await addStates(registry, context);
      registry.registerMetric(requests);
      return new Response(await registry.metrics(), { headers: { 'content-type': registry.contentType } });
    },
  };
}
