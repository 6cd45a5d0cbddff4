import type { SearchContext } from '@/lib/search/embedder';
import type { Scope } from '@/lib/search/scope';
import type { Period } from '@/lib/text/periods';
import type { Answerer, Gathered } from './kinds/answerer';
import { answerComparison } from './kinds/compare';
import { answerFact } from './kinds/fact';
import type { Kind } from './kinds/kinds';
import { answerLatest } from './kinds/latest';
import { answerList } from './kinds/list';
import { answerOverview } from './kinds/overview';
import { answerTimeline } from './kinds/timeline';
import { type Plan, planOf } from './plan';

const ANSWERERS: Record<Kind, Answerer> = {
  fact: answerFact,
  latest: answerLatest,
  compare: answerComparison,
  list: answerList,
  timeline: answerTimeline,
  overview: answerOverview,
};

export interface Findings extends Gathered {
  plan: Plan;
  period: Period | null;
  /** The period in the question had nothing, so all dates were searched. */
  widened: boolean;
}

/** Plans a question and has its answerer look. Dates that the asker set are kept to, and so is the period of a list or an overview. */
export async function gather(context: SearchContext, question: string, scope: Scope, kind?: Kind): Promise<Findings> {
  const plan = await planOf(context.db, question, kind);
  const answer = ANSWERERS[plan.kind];
  const fixed = scope.from || scope.to ? { from: scope.from, to: scope.to } : null;
  const period = fixed ?? plan.period;
  const inPeriod = await answer(context, plan, { ...scope, ...period });
  if (inPeriod.covered || fixed || !period || plan.kind === 'list' || plan.kind === 'overview')
    return { ...inPeriod, plan, period, widened: false };
  return { ...(await answer(context, plan, scope)), plan, period, widened: true };
}
