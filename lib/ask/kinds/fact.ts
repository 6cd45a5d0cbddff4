import { isNarrowed } from '@/lib/search/scope';
import { bestSentences } from '../best-sentences';
import { approvedLines } from '../from-table';
import { gatherEvidence } from '../gather-evidence';
import { contradictsPremise } from '../premise';
import type { Answerer } from './answerer';

/** The sentence that states it, after any approved value. */
export const answerFact: Answerer = async (context, plan, scope) => {
  const evidence = await gatherEvidence(context, plan, scope);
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
};
