import { unique } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { asSanitized, type SanitizedText } from '@/lib/trust/sanitize-content';
import { approvedFacts, type ApprovedFact } from './approved-facts';
import { evidenceOf, type EvidenceView } from './evidence';
import type { Field } from './fields';
import { slotOf } from './propose';
import { showField, showValue } from './show-value';

export interface FactChange {
  /** The decision's. */
  id: string;
  at: Date;
  modelId: string;
  model: SanitizedText;
  /** Such as "Input price: $2.00, was $3.00". */
  words: SanitizedText;
  evidence: EvidenceView | null;
}

function describe(fact: ApprovedFact, all: ApprovedFact[]): string {
  const slot = all.filter((other) => other.modelId === fact.modelId && slotOf(other) === slotOf(fact));
  const place = slot.indexOf(fact);
  const [newer, older] = [slot.slice(0, place).find(({ approvedAt }) => approvedAt < fact.approvedAt), slot[place + 1]];
  const aside = newer ? ' (an earlier value)' : older ? `, was ${showValue(older)}` : '';
  return `${showField(fact)}: ${showValue(fact)}${aside}`;
}

/** Approvals that still stand, and withdrawals, newest first. A withdrawn value is not repeated. */
export async function recentChanges(
  db: Db,
  { limit, offset = 0, from, to }: { limit: number; offset?: number; from?: Date; to?: Date },
): Promise<FactChange[]> {
  const standing = (['approved', 'withdrawn'] as const).map((verdict) => ({
    verdict,
    proposal: { status: verdict, model: { name: { not: '' } } },
  }));
  const decisions = await db.decision.findMany({
    where: { OR: standing, createdAt: { gte: from, lt: to } },
    include: { proposal: { include: { model: true } } },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    take: limit,
    skip: offset,
  });
  const facts = await approvedFacts(db, unique(decisions.map(({ proposal }) => proposal.modelId)));
  const evidence = await evidenceOf(
    db,
    decisions.map(({ proposalId }) => proposalId),
    'reviewed',
  );
  return decisions.map(({ id, createdAt: at, proposal: { id: proposalId, modelId, model, field, qualifier } }) => {
    const fact = facts.find((one) => one.id === proposalId);
    const words = fact
      ? describe(fact, facts)
      : `${showField({ field: field as Field, qualifier })}: a value was withdrawn`;
    return {
      id,
      at,
      modelId,
      model: asSanitized(model.name),
      words: asSanitized(words),
      evidence: (fact && evidence.get(proposalId)?.[0]) ?? null,
    };
  });
}
