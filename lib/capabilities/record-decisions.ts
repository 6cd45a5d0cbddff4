import { uniq } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Proposal, ProposalStatus } from '@/lib/db/generated/client';
import { settleValues } from './present-values';
import type { Reason } from './reasons';
import { slotIn } from './slots';

export interface Ruling {
  verdict: Exclude<ProposalStatus, 'pending'>;
  /** Null only for a withdrawal that follows from an erasure. */
  userId: string | null;
  reason?: Reason | 'erased' | 'undone';
  batchId?: string;
}

async function refusal(tx: Db, proposalIds: string[]): Promise<BroadsheetError> {
  const last = await tx.decision.findFirst({
    where: { proposalId: { in: proposalIds } },
    orderBy: { id: 'desc' },
    include: { user: true },
  });
  return new BroadsheetError(
    'conflict',
    last
      ? `${last.user?.name ?? last.user?.email ?? 'Broadsheet'} has already ${last.verdict} this.`
      : 'That proposal is no longer there.',
  );
}

/** The value that members saw in the slot, and the one that visitors saw. */
function whatStoodBefore(proposal: Proposal, standing: Proposal[]) {
  const previous = standing.find(({ present }) => present);
  const inPublic = standing.find(({ publicPresent }) => publicPresent);
  return {
    previousId: previous?.id,
    isEarlier: Number(previous?.asOf) > Number(proposal.asOf),
    publicPreviousId: inPublic?.id,
    publicIsEarlier: proposal.isPublic && Number(inPublic?.publicAsOf) > Number(proposal.publicAsOf),
  };
}

/**
 * Decides all of these or none, under the proposals lock: of two reviewers one wins, and the other is told who. Each
 * decision keeps the value that stood before it, so that the list of changes never has to work that out again.
 */
export async function recordDecisions(tx: Db, context: Context, ids: string[], ruling: Ruling): Promise<void> {
  if (ids.length === 0) return;
  const { verdict } = ruling;
  const decided = await tx.proposal.updateManyAndReturn({
    where: { id: { in: ids }, status: verdict === 'withdrawn' ? 'approved' : 'pending' },
    data: { status: verdict },
  });
  if (decided.length < ids.length) throw await refusal(tx, ids);
  const modelIds = uniq(decided.map(({ modelId }) => modelId));
  const standing = await tx.proposal.findMany({
    where: { modelId: { in: modelIds }, OR: [{ present: true }, { publicPresent: true }] },
  });
  const standingBySlot = groupBy(verdict === 'approved' ? standing : [], slotIn);
  const decisions = decided.map((proposal) => ({
    ...ruling,
    id: newId(),
    proposalId: proposal.id,
    ...whatStoodBefore(proposal, standingBySlot.get(slotIn(proposal)) ?? []),
  }));
  await tx.decision.createMany({ data: decisions });
  context.events.record(
    tx,
    decisions.map(({ id, proposalId }) => ({
      kind: 'fact_decided',
      subjectId: proposalId,
      otherId: id,
      code: verdict,
    })),
  );
  await settleValues(tx, context, modelIds);
}
