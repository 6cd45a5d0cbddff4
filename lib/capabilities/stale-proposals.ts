import { uniq } from 'es-toolkit';
import { revisionTexts } from '@/lib/articles/revision-texts';
import type { SignedInReviewer } from '@/lib/auth/viewer';
import { idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { select, sql } from '@/lib/db/sql';
import type { ApprovedFact } from './approved-facts';
import { deciding } from './decide';
import { factsByRules, type RulesContext } from './facts-by-rules';
import { factKeyOf } from './propose';
import { recordDecisions } from './record-decisions';

export type StaleProposal = Pick<ApprovedFact, 'id' | 'modelId' | 'model' | 'field' | 'qualifier' | 'value'>;

/** Their articles are read again while the reviewer waits. */
export const MAX_RECHECKED = 200;

/** Of the oldest proposals that wait on articles alone, those that the present rules find in none of them. */
export async function staleProposals(
  context: RulesContext,
  after = '',
): Promise<{ stale: StaleProposal[]; next: string | null }> {
  const { db } = context;
  const waiting = await select<StaleProposal & { factKey: string; revisionIds: string[] }>(
    db,
    sql`SELECT p.id, p.model_id AS "modelId", m.name AS model, p.field, p.qualifier, p.value, p.fact_key AS "factKey",
        array_agg(e.revision_id) AS "revisionIds"
      FROM proposals p JOIN entities m ON m.id = p.model_id JOIN evidence e ON e.proposal_id = p.id
        JOIN revisions r ON r.id = e.revision_id JOIN articles a ON a.id = r.article_id
          JOIN sources s ON s.id = a.source_id
      WHERE p.status = 'pending' AND p.id > ${after} GROUP BY p.id, m.name HAVING NOT bool_or(s.format = 'catalogue')
      ORDER BY p.id LIMIT ${MAX_RECHECKED}`,
  );
  const found = new Set<string>();
  const asked = new Set(waiting.flatMap(({ revisionIds, factKey }) => revisionIds.map((id) => id + factKey)));
  for (const revision of await revisionTexts(db, uniq(waiting.flatMap(({ revisionIds }) => revisionIds))))
    for (const fact of await factsByRules(context, revision, (one) => asked.has(revision.id + factKeyOf(one))))
      found.add(revision.id + factKeyOf(fact));
  const stale = waiting.filter(({ revisionIds, factKey }) => !revisionIds.some((id) => found.has(id + factKey)));
  return { stale, next: waiting.length === MAX_RECHECKED ? (waiting.at(-1)?.id ?? null) : null };
}

/** Rejects those that still wait. Another publisher's report can bring any of them back. */
export function dismissProposals(context: Context, reviewer: SignedInReviewer, ids: string[]): Promise<void> {
  return deciding(context, async (tx) => {
    const waiting = await tx.proposal.findMany({ where: { id: { in: ids }, status: 'pending' }, select: { id: true } });
    await recordDecisions(tx, context, idsOf(waiting), {
      verdict: 'rejected',
      userId: reviewer.id,
      reason: 'not_a_fact',
    });
  });
}
