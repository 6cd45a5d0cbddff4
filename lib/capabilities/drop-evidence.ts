import { uniq } from 'es-toolkit';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import type { Prisma } from '@/lib/db/generated/client';
import { execute, sql } from '@/lib/db/sql';
import { forgetUnnamed } from '@/lib/entities/derived';
import { dateFacts } from './evidence';
import { settleValues } from './present-values';
import { recordDecisions } from './record-decisions';

/**
 * Deletes evidence, and whatever rested on it alone: a pending proposal goes, an approved fact is withdrawn, and a
 * decided one keeps only its hash. Call it under the proposals lock.
 */
export async function dropEvidence(tx: Db, context: Context, where: Prisma.EvidenceWhereInput): Promise<void> {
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
    data: { factKey: '' },
  });
  await recordDecisions(
    tx,
    context,
    withdrawn.map((fact) => fact.id),
    { verdict: 'withdrawn', userId: null, reason: 'erased' },
  );
  await tx.proposal.deleteMany({ where: { id, status: 'pending', evidence: { none: {} } } });
  await execute(
    tx,
    sql`UPDATE proposals p SET value = '""', qualifier = '', unredacted = NULL
      WHERE id = ANY(${id.in}::text[]) AND NOT EXISTS (SELECT FROM evidence WHERE proposal_id = p.id)`,
  );

  const modelIds = uniq(touched.map(({ modelId }) => modelId));
  await settleValues(tx, context, modelIds);
  await forgetUnnamed(tx, modelIds);
}
