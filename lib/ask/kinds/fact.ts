import type { SearchContext } from '@/lib/search/embedder';
import { isNarrowed, type Scope } from '@/lib/search/scope';
import { bestSentences } from '../best-sentences';
import { approvedLines } from '../from-table';
import { type Evidence, gatherEvidence } from '../gather-evidence';
import type { Plan } from '../plan';
import { contradictsPremise } from '../premise';
import type { Answerer, Gathered } from './answerer';

/** The sentence that states it, after any approved value. */
export async function factFrom(
  context: SearchContext,
  plan: Plan,
  scope: Scope,
  evidence: Evidence,
): Promise<Gathered> {
  const approved = isNarrowed(scope) ? [] : await approvedLines(context.db, plan, plan.fields);
  const contradicted = evidence.covered && (await contradictsPremise(context, evidence));
  const covered = evidence.covered && !contradicted;
  return {
    passages: evidence.passages,
    covered: covered || approved.length > 0,
    approved,
    contradicted,
    quotes: async () => (covered ? bestSentences(context, evidence) : []),
  };
}

export const answerFact: Answerer = async (context, plan, scope) =>
  factFrom(context, plan, scope, await gatherEvidence(context, plan, scope));
