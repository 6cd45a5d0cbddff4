import { listProposals, proposalsQuery } from '@/lib/capabilities/board';
import { apiRoute } from '@/lib/web/api-route';
import { listOf, proposalShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'reviewer',
    summary: 'Proposed facts, newest first. No route can decide one.',
    query: proposalsQuery,
    gives: listOf(proposalShape),
  },
  ({ runtime, query }) => listProposals(runtime.db, query),
);
