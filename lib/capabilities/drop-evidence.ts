import type { Context } from '@/lib/core/context';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Prisma } from '@/lib/db/generated/client';
import { dateFacts } from './evidence';

/**
 * Deletes evidence, and whatever rested on it alone: a pending proposal goes, an approved fact is withdrawn, and a
 * decided one keeps only its hash. Call it under the proposals lock.
 */
export async function dropEvidence(tx: Db, { events }: Context, where: Prisma.EvidenceWhereInput): Promise<void> {
  const touched = await tx.proposal.findMany({
    where: { evidence: { some: where } },
    select: { id: true, modelId: true },
  });
  if (touched.length === 0) return;
  await tx.evidence.deleteMany({ where });
  const id = { in: touched.map((proposal) => proposal.id) };
  await dateFacts(tx, id.in);

  // Without its hash, the same fact can be proposed afresh from another article.
  const withdrawn = await tx.proposal.updateManyAndReturn({
    where: { id, status: 'approved', asOf: null },
    data: { status: 'withdrawn', factKey: '' },
  });
  const decisions = await tx.decision.createManyAndReturn({
    data: withdrawn.map((fact) => ({ id: newId(), proposalId: fact.id, verdict: 'withdrawn', reason: 'erased' })),
  });
  events.record(
    tx,
    decisions.map(({ id: otherId, proposalId, verdict }) => ({
      kind: 'fact_decided',
      subjectId: proposalId,
      otherId,
      code: verdict,
    })),
  );
  await tx.proposal.deleteMany({ where: { id, status: 'pending', evidence: { none: {} } } });
  await tx.proposal.updateMany({ where: { id, evidence: { none: {} } }, data: { value: '', qualifier: '' } });

  const unnamed = {
    id: { in: touched.map(({ modelId }) => modelId) },
    proposals: { none: { evidence: { some: {} } } },
  };
  await tx.modelAlias.deleteMany({ where: { model: unnamed } });
  await tx.aiModel.updateMany({ where: unnamed, data: { name: '' } });
}
