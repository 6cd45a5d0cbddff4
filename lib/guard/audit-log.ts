import { z } from 'zod';
import { newestFirst, type Page, pageOfRows, type PageQuery } from '@/lib/core/paging';
import { periodQuery } from '@/lib/core/period-query';
import { DAY, isoDay, shift, startOfDay } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { join, select, sql, type Sql } from '@/lib/db/sql';
import { OUTCOMES } from './audit-record';

export const FEATURES = ['plan', 'ask', 'mend', 'summary', 'note', 'extraction', 'embedding', 'test'] as const;
/** A call that has no outcome: it is still running, or its process died. */
export const UNFINISHED = 'unfinished';
export const SUMMARY_DAYS = 30;
const MAX_EXPORTED_CALLS = 100_000;
const CALLS_PER_PAGE = 500;

export const auditFilter = periodQuery.extend({
  feature: z.enum(FEATURES).optional(),
  outcome: z.enum([...OUTCOMES, UNFINISHED]).optional(),
  article: z.string().max(40).optional().describe('Only calls that read this article.'),
});
export type AuditFilter = z.infer<typeof auditFilter>;

export interface AuditRow {
  id: string;
  createdAt: Date;
  feature: string;
  model: string;
  promptHash: string;
  outcome: string;
  reason: string | null;
  latencyMs: number | null;
  inputTokens: number | null;
  outputTokens: number | null;
  articleIds: string[];
}

export const AUDIT_COLUMNS: (keyof AuditRow)[] = [
  'id',
  'createdAt',
  'feature',
  'model',
  'promptHash',
  'outcome',
  'reason',
  'latencyMs',
  'inputTokens',
  'outputTokens',
  'articleIds',
];

const OUTCOME = sql`coalesce(outcome, ${UNFINISHED})`;

function callsMatching({ from, to, feature, outcome, article }: AuditFilter): Sql {
  const conditions = [
    sql`true`,
    from && sql`created_at >= ${from}`,
    to && sql`created_at < ${to}`,
    feature && sql`feature = ${feature}`,
    outcome && sql`${OUTCOME} = ${outcome}`,
    article ? sql`${article} = ANY(article_ids)` : undefined,
  ];
  return sql`model_calls LEFT JOIN model_call_outcomes ON call_id = id WHERE ${join(
    conditions.filter((one) => one !== undefined),
    ' AND ',
  )}`;
}

/** Newest first. */
export function findCalls(
  db: Db,
  filter: AuditFilter,
  { limit, offset = 0, before }: { limit: number; offset?: number; before?: string },
): Promise<AuditRow[]> {
  return select(
    db,
    sql`SELECT id, created_at AS "createdAt", feature, model, prompt_hash AS "promptHash", ${OUTCOME} AS outcome,
        reason,
      latency_ms AS "latencyMs", input_tokens AS "inputTokens", output_tokens AS "outputTokens",
        article_ids AS "articleIds"
      FROM ${callsMatching(filter)} AND ${before ? sql`id < ${before}` : sql`true`} ORDER BY id DESC
      LIMIT ${limit} OFFSET ${offset}`,
  );
}

export async function listCalls(db: Db, query: AuditFilter & PageQuery): Promise<Page<AuditRow>> {
  return pageOfRows(await findCalls(db, query, { limit: query.limit + 1, before: newestFirst(query).id?.lt }), query);
}

/** The newest calls that match, read a page at a time. */
export async function* exportedCalls(db: Db, filter: AuditFilter): AsyncGenerator<AuditRow> {
  let before: string | undefined;
  for (let given = 0; given < MAX_EXPORTED_CALLS; given += CALLS_PER_PAGE) {
    const calls = await findCalls(db, filter, { limit: CALLS_PER_PAGE, before });
    yield* calls;
    if (calls.length < CALLS_PER_PAGE) return;
    before = calls.at(-1)?.id;
  }
}

export interface AuditSummary {
  days: { day: string; calls: number; tokens: number }[];
  features: {
    feature: string;
    calls: number;
    rejected: number;
    failed: number;
    median: number | null;
    p95: number | null;
  }[];
}

/** The last 30 days of the filter's period, in UTC. */
export async function summarizeCalls(db: Db, filter: AuditFilter): Promise<AuditSummary> {
  const first = shift(startOfDay(shift(filter.to ?? new Date(), -1)), (1 - SUMMARY_DAYS) * DAY);
  const calls = callsMatching({ ...filter, from: filter.from && filter.from > first ? filter.from : first });
  const active = await select<AuditSummary['days'][number]>(
    db,
    sql`SELECT created_at::date::text AS day, count(*)::int AS calls, coalesce(sum(input_tokens + output_tokens),
        0)::float8 AS tokens FROM ${calls} GROUP BY 1`,
  );
  const features = await select<AuditSummary['features'][number]>(
    db,
    sql`SELECT feature, count(*)::int AS calls, count(*) FILTER (WHERE outcome = 'rejected')::int AS rejected,
      count(*) FILTER (WHERE outcome IN ('failed', 'timed_out'))::int AS failed,
      percentile_disc(0.5) WITHIN GROUP (ORDER BY latency_ms) AS median,
        percentile_disc(0.95) WITHIN GROUP (ORDER BY latency_ms) AS p95
      FROM ${calls} GROUP BY 1 ORDER BY 1`,
  );
  const days = Array.from({ length: SUMMARY_DAYS }, (_, index) => isoDay(shift(first, index * DAY)));
  return { days: days.map((day) => active.find((one) => one.day === day) ?? { day, calls: 0, tokens: 0 }), features };
}

export async function countCallsByOutcome(db: Db): Promise<Record<string, number>> {
  const rows = await select<{ name: string; count: number }>(
    db,
    sql`SELECT ${OUTCOME} AS name, count(*)::int FROM ${callsMatching({})} GROUP BY 1`,
  );
  return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
}
