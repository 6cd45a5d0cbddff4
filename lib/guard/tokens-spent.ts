import { DAY, shift, startOfDay } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';

/** Each has the whole budget to itself, so that a backlog of articles cannot use up the day's answers. */
const SPENDERS = { answers: ['plan', 'ask', 'mend', 'summary'], background: ['note', 'extraction'] };

export type Spender = keyof typeof SPENDERS;

export async function tokensSpentToday(db: Db, spender: Spender): Promise<number> {
  const [row] = await select<{ spent: number }>(
    db,
    sql`SELECT coalesce(sum(input_tokens + output_tokens), 0)::float8 AS spent
      FROM model_calls JOIN model_call_outcomes ON call_id = id
        WHERE created_at >= ${startOfDay(new Date())} AND feature = ANY(${SPENDERS[spender]}::text[])`,
  );
  return row?.spent ?? 0;
}

const DAYS_AVERAGED = 7;

/** For each kind of request: today's tokens, and those of an average day among the last whole ones that had any call. */
export function tokensByFeature(db: Db): Promise<{ feature: string; today: number; aDay: number | null }[]> {
  const today = startOfDay(new Date());
  return select(
    db,
    sql`WITH calls AS (SELECT feature, created_at, coalesce(input_tokens + output_tokens, 0) AS tokens
        FROM model_calls JOIN model_call_outcomes ON call_id = id WHERE created_at >= ${shift(today, -DAYS_AVERAGED * DAY)})
      SELECT feature, coalesce(sum(tokens) FILTER (WHERE created_at >= ${today}), 0)::float8 AS today,
        (coalesce(sum(tokens) FILTER (WHERE created_at < ${today}), 0)
          / (SELECT nullif(count(DISTINCT created_at::date), 0) FROM calls WHERE created_at < ${today}))::float8 AS "aDay"
      FROM calls GROUP BY feature ORDER BY feature`,
  );
}

/** Of every call that has ended. */
export function callTotals(
  db: Db,
): Promise<{ feature: string; outcome: string; count: number; input: number; output: number }[]> {
  return select(
    db,
    sql`SELECT feature, outcome, count(*)::float8 AS count, sum(input_tokens)::float8 AS input, sum(output_tokens)::float8 AS output
      FROM model_calls JOIN model_call_outcomes ON call_id = id GROUP BY feature, outcome ORDER BY feature, outcome`,
  );
}
