import { uniqueBy } from '@/lib/core/collections';
import type { Context } from '@/lib/core/context';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Proposal, ProposalStatus, Revision } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import type { Fact } from './fields';
import { modelKey } from './model-key';
import { modelNamed } from './models';

export const MAX_PROPOSALS_PER_ARTICLE = 50;

/** A batch price or another benchmark is another fact, however its name is cased or spaced. */
export function slotOf({ field, qualifier }: { field: string; qualifier: string }): string {
  return `${field} ${modelKey(qualifier)}`;
}

function factKeyOf(fact: Omit<Fact, 'quote' | 'model'>): string {
  return sha256(`${slotOf(fact)} ${JSON.stringify(fact.value).toLowerCase()}`);
}

/** The proposal that already has this fact and one of these statuses, or else a new, pending one. Call it under the proposals lock. */
export async function proposalFor(
  tx: Db,
  fact: Omit<Fact, 'quote'>,
  sourceId: string,
  statuses?: ProposalStatus[],
): Promise<Proposal> {
  const { field, qualifier, value } = fact;
  const identity = { modelId: await modelNamed(tx, fact.model), factKey: factKeyOf(fact) };
  const known = await tx.proposal.findFirst({
    where: { ...identity, status: { in: statuses } },
    orderBy: { id: 'desc' },
  });
  return known ?? tx.proposal.create({ data: { id: newId(), ...identity, field, qualifier, value, sourceId } });
}

/** Files facts for review, and says whether the article may give more. A fact that was decided only gains evidence. */
export async function proposeFacts(
  { transaction }: Context,
  revision: Pick<Revision, 'id' | 'articleId' | 'text'>,
  facts: Fact[],
): Promise<boolean> {
  if (facts.length === 0) return true;
  return transaction(async (tx) => {
    await lock(tx, 'proposals');
    const now = await tx.revision.findUnique({
      where: { id: revision.id },
      select: { text: true, article: { select: { sourceId: true } } },
    });
    // It was erased, or sanitized anew, while it was being read.
    if (now?.text !== revision.text) return false;
    let room =
      MAX_PROPOSALS_PER_ARTICLE -
      (await tx.proposal.count({
        where: { status: 'pending', evidence: { some: { revision: { articleId: revision.articleId } } } },
      }));
    for (const fact of uniqueBy(facts, (one) => modelKey(one.model) + factKeyOf(one))) {
      if (room <= 0) break;
      const { id: proposalId } = await proposalFor(tx, fact, now.article.sourceId);
      const { count } = await tx.evidence.createMany({
        data: { proposalId, revisionId: revision.id, quote: fact.quote },
        skipDuplicates: true,
      });
      room -= count;
    }
    return room > 0;
  });
}
