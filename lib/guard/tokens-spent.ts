import { startOfDay } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';

/** Each has the whole budget to itself, so that a backlog of articles cannot use up the day's answers. */
const SPENDERS = { answers: ['plan', 'ask', 'mend'], background: ['note', 'extraction'] };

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
