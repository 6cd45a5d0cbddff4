// Guarantee 4 holds here too: a batch is what one signed-in reviewer was shown, and nothing else.
import { z } from 'zod';
import type { SignedInReviewer } from '@/lib/auth/viewer';
import { groupBy, unique } from '@/lib/core/collections';
import type { Context } from '@/lib/core/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { ApprovedFact } from './approved-facts';
import { deciding, publish } from './decide';
import { FIELD_NAMES } from './fields';
import { askAgain, copyEvidence } from './present-values';
import { recordDecisions } from './record-decisions';
import { slotIn } from './slots';

export const MAX_BATCH = 5000;

export const batchQuery = z.object({
  maker: z.string().max(64).optional(),
  field: z.enum(FIELD_NAMES).optional(),
  from: z.enum(['catalogues', 'anywhere']).default('catalogues'),
  /** The newest proposal that the reviewer was shown. */
  upTo: z.string().max(64).optional(),
});
type BatchQuery = z.infer<typeof batchQuery>;

export interface BatchValue extends Pick<ApprovedFact, 'id' | 'modelId' | 'model' | 'field' | 'qualifier' | 'value'> {
  revisionId: string;
  publisher: string;
}

export interface Batch {
  values: BatchValue[];
  /** How many more match, but are left for the board. */
  disputed: number;
  /** Names exactly these values with this evidence. */
  seal: string;
}

/** The waiting values that match and that nothing disputes: no other waiting value, and no approved one unless a catalogue has changed it. */
export async function previewBatch(db: Db, { maker, field, from, upTo }: BatchQuery): Promise<Batch> {
  const matching = await select<BatchValue & { isCatalogue: boolean }>(
    db,
    sql`SELECT p.id, p.model_id AS "modelId", m.name AS model, p.field, p.qualifier, p.value, first.* FROM proposals p JOIN entities m ON m.id = p.model_id, LATERAL (
        SELECT r.id AS "revisionId", publishers.name AS publisher, s.format = 'catalogue' AS "isCatalogue"
        FROM evidence e JOIN revisions r ON r.id = e.revision_id JOIN articles a ON a.id = r.article_id JOIN sources s ON s.id = a.source_id JOIN publishers ON publishers.id = s.publisher_id
        WHERE e.proposal_id = p.id AND (s.format = 'catalogue' OR ${from === 'anywhere'} AND a.injection_flags = '{}') ORDER BY 3 DESC, r.id LIMIT 1) first
      WHERE p.status = 'pending' AND p.id <= ${upTo ?? 'z'} AND ${maker ? sql`m.maker_id = ${maker}` : sql`true`} AND ${field ? sql`p.field = ${field}` : sql`true`}
      ORDER BY p.id LIMIT ${MAX_BATCH}`,
  );
  const others = await db.proposal.findMany({
    where: {
      modelId: { in: unique(matching.map(({ modelId }) => modelId)) },
      OR: [{ status: 'pending' }, { present: true }],
    },
    select: { id: true, modelId: true, field: true, qualifier: true, present: true },
  });
  const rivals = groupBy(others, slotIn);
  const values = matching.filter((value) =>
    rivals.get(slotIn(value))?.every(({ id, present }) => id === value.id || (present && value.isCatalogue)),
  );
  return {
    values,
    disputed: matching.length - values.length,
    seal: sha256(values.map(({ id, modelId, revisionId }) => id + modelId + revisionId).join()),
  };
}

export function approveBatch(
  context: Context,
  reviewer: SignedInReviewer,
  query: BatchQuery & { seal: string },
): Promise<number> {
  return deciding(context, async (tx) => {
    const { values, seal } = await previewBatch(tx, query);
    if (seal !== query.seal)
      throw new BroadsheetError(
        'conflict',
        'The list has changed since it was shown, so nothing was approved. Reload the page and look again.',
      );
    await publish(
      tx,
      context,
      reviewer,
      values.map(({ id, revisionId }) => ({ id, revisionIds: [revisionId] })),
      newId(),
    );
    return values.length;
  });
}

/** Withdraws what still stands of a batch, and puts it back to wait. */
export function undoBatch(context: Context, reviewer: SignedInReviewer, batchId: string): Promise<number> {
  return deciding(context, async (tx) => {
    const ids = (
      await tx.proposal.findMany({
        where: { status: 'approved', decisions: { some: { batchId } } },
        select: { id: true },
      })
    ).map(({ id }) => id);
    await recordDecisions(tx, context, ids, { verdict: 'withdrawn', userId: reviewer.id, reason: 'undone' });
    const twins = await askAgain(tx, ids);
    await copyEvidence(tx, { proposalId: { in: ids } }, (id) => twins.get(id) ?? '');
    return ids.length;
  });
}

/** The latest batches of which something still stands. */
export function recentBatches(db: Db): Promise<{ id: string; at: Date; by: string | null; count: number }[]> {
  return select(
    db,
    sql`SELECT d.batch_id AS id, min(d.created_at) AS at, min(u.name) AS by, count(*)::int FROM decisions d JOIN users u ON u.id = d.user_id JOIN proposals p ON p.id = d.proposal_id
      WHERE d.batch_id IS NOT NULL AND p.status = 'approved' GROUP BY 1 ORDER BY 1 DESC LIMIT 5`,
  );
}

export function makersWithProposals(db: Db): Promise<{ id: string; name: string }[]> {
  return db.entity.findMany({
    where: { models: { some: { proposals: { some: { status: 'pending' } } } } },
    select: { id: true, name: true },
    orderBy: { name: 'asc' },
  });
}
