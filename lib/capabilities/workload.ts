import { z } from 'zod';
import type { Db } from '@/lib/db/client';
import { select, type Sql, sql } from '@/lib/db/sql';
import { plural } from '@/lib/text/strings';

export const MAX_REQUESTS = 1_000_000_000;
export const MAX_TOKENS = 10_000_000;

const tokens = z.coerce.number().int().min(0).max(MAX_TOKENS).optional();

/** The tokens are those of one request. */
export const workloadQuery = z.object({
  requests: z.coerce.number().int().min(1).max(MAX_REQUESTS).optional(),
  inputTokens: tokens,
  outputTokens: tokens,
});
type WorkloadQuery = z.infer<typeof workloadQuery>;
export type Workload = Required<WorkloadQuery>;

/** For what the reader leaves blank: a few pages in, and a page out. */
export const USUAL_WORKLOAD: Workload = { requests: 1000, inputTokens: 2000, outputTokens: 500 };

export const workloadOf = (query: WorkloadQuery): Workload => ({
  requests: query.requests ?? USUAL_WORKLOAD.requests,
  inputTokens: query.inputTokens ?? USUAL_WORKLOAD.inputTokens,
  outputTokens: query.outputTokens ?? USUAL_WORKLOAD.outputTokens,
});

export const givesWorkload = ({ requests, inputTokens, outputTokens }: WorkloadQuery): boolean =>
  (requests ?? inputTokens ?? outputTokens) !== undefined;

export const showWorkload = ({ requests, inputTokens, outputTokens }: Workload): string =>
  `${plural(requests, 'request')} of ${plural(inputTokens, 'token')} in and ${outputTokens.toLocaleString('en')} out`;

export interface Cost {
  dollars: number;
  /** The tier or seller whose prices these are. Empty for the standard ones. */
  qualifier: string;
}

/** A catalogue's qualifier for the prices of long requests, with their least size in thousands of tokens. */
const LONG_TIER = String.raw`^over (\d+(?:\.\d+)?)K$`;

/** Null if the workload needs a price that is not known. */
function dollarsFor(field: 'input_price' | 'output_price', count: number): Sql {
  return count === 0 ? sql`0` : sql`max(value::float8) FILTER (WHERE field = ${field}) * ${count / 1e6}::float8`;
}

/**
 * At most one row of `Cost` for `entities m`. Both prices come from one offer: the tier that a request's length reaches,
 * or else the standard prices, or else the cheapest seller's. There is none if a request is too long for the model.
 */
function costRow({ requests, inputTokens, outputTokens }: Workload): Sql {
  return sql`SELECT dollars, qualifier FROM (
      SELECT qualifier, substring(qualifier FROM ${LONG_TIER}::text)::float8 * 1000 AS tier,
        (${dollarsFor('input_price', requests * inputTokens)}
          + ${dollarsFor('output_price', requests * outputTokens)})::float8 AS dollars
      FROM proposals WHERE model_id = m.id AND present AND field IN ('input_price', 'output_price')
      GROUP BY qualifier) offers
    WHERE dollars IS NOT NULL AND coalesce(tier < ${inputTokens}::int, true)
      AND NOT EXISTS (SELECT FROM proposals WHERE model_id = m.id AND present AND field = 'context_window'
        AND qualifier = '' AND value < to_jsonb(${inputTokens}::int) OFFSET 0)
    ORDER BY tier DESC NULLS LAST, qualifier <> '', dollars, qualifier LIMIT 1`;
}

/** The dollars alone, as an expression on `entities m`. */
export const costOf = (workload: Workload): Sql => sql`(SELECT dollars FROM (${costRow(workload)}) cost)`;

export async function costsByModel(db: Db, modelIds: string[], workload: Workload): Promise<Map<string, Cost>> {
  const rows = await select<Cost & { id: string }>(
    db,
    sql`SELECT m.id, cost.* FROM unnest(${modelIds}::text[]) AS m (id), LATERAL (${costRow(workload)}) cost`,
  );
  return new Map(rows.map(({ id, ...cost }) => [id, cost]));
}
