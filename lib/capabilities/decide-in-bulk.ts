// Guarantee 4 holds here too: a batch is what one signed-in reviewer was shown, and nothing else.
import { uniq } from 'es-toolkit';
import { z } from 'zod';
import type { SignedInReviewer } from '@/lib/auth/viewer';
import { groupBy } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { ApprovedFact } from './approved-facts';
import { askAgain, copyEvidence } from './ask-again';
import { deciding, publish } from './decide';
import { OBSERVED } from './evidence';
import { FIELD_NAMES, type Value } from './fields';
import { isSellers } from './offers';
import { recordDecisions } from './record-decisions';
import { slotIn } from './slots';

export const MAX_BATCH = 5000;

export const BATCH_GROUPS = ['first', 'sellers', 'changes', 'rejected'] as const;

export const batchQuery = z.object({
  maker: z.string().max(64).optional(),
  field: z.enum(FIELD_NAMES).optional(),
  from: z.enum(['catalogues', 'anywhere']).default('catalogues'),
  /** Each is chosen apart: first values from makers, sellers' values, changes to approved ones, and those rejected before. */
  group: z.enum(BATCH_GROUPS).default('first'),
  /** The newest proposal that the reviewer was shown. */
  upTo: z.string().max(64).optional(),
});
type BatchQuery = z.infer<typeof batchQuery>;

export interface BatchValue extends Pick<ApprovedFact, 'id' | 'modelId' | 'model' | 'field' | 'qualifier' | 'value'> {
  revisionId: string;
  publisher: string;
  quote: string;
  /** The approved value that it would replace. */
  was: Value | null;
  /** It is older than that value, so it only enters the history. */
  isHistory: boolean;
  wasRejected: boolean;
}

export interface ValueBatch {
  values: BatchValue[];
  /** How many more match, but are left for the board. */
  disputed: number;
  /** How many undisputed values each group holds. */
  counts: Partial<Record<BatchQuery['group'], number>>;
  /** Names exactly these values with this evidence. */
  seal: string;
}

type Waiting = Omit<BatchValue, 'was' | 'isHistory'> & { date: Date; isCatalogue: boolean; factKey: string };

function groupOf(value: BatchValue): BatchQuery['group'] {
  if (value.wasRejected) return 'rejected';
  if (value.was !== null) return 'changes';
  return isSellers({ ...value, evidence: [value] }) ? 'sellers' : 'first';
}

function waitingValues(db: Db, { maker, field, from, upTo }: BatchQuery): Promise<Waiting[]> {
  return select(
    db,
    sql`SELECT DISTINCT ON (p.id) p.id, p.model_id AS "modelId", m.name AS model, p.field, p.qualifier, p.value,
        p.fact_key AS "factKey", e.quote, ${OBSERVED} AS date,
        r.id AS "revisionId", publishers.name AS publisher, s.format = 'catalogue' AS "isCatalogue",
        (p.model_id, p.fact_key) IN (
          SELECT model_id, fact_key FROM proposals old JOIN decisions d ON d.proposal_id = old.id
          WHERE d.verdict <> 'approved' AND d.reason IS DISTINCT FROM 'undone') AS "wasRejected"
      FROM proposals p JOIN entities m ON m.id = p.model_id JOIN evidence e ON e.proposal_id = p.id
        JOIN revisions r ON r.id = e.revision_id
        JOIN articles a ON a.id = r.article_id JOIN sources s ON s.id = a.source_id
          JOIN publishers ON publishers.id = s.publisher_id
      WHERE p.status = 'pending' AND p.id <= ${upTo ?? 'z'} AND (s.format = 'catalogue' OR ${from === 'anywhere'}
        AND a.injection_flags = '{}')
        AND ${maker ? sql`m.named_maker_id = ${maker}` : sql`true`} AND ${field ? sql`p.field = ${field}` : sql`true`}
      ORDER BY p.id, s.visibility = 'public' DESC, s.format = 'catalogue' DESC, r.id`,
  );
}

/** The waiting values of one group that match, and that no other waiting value disputes. Only a catalogue can change an approved value here. */
export async function previewBatch(db: Db, query: BatchQuery): Promise<ValueBatch> {
  const waiting = await waitingValues(db, query);
  const open = await select<
    Pick<Waiting, 'modelId' | 'field' | 'qualifier' | 'value' | 'factKey'> & { present: boolean; asOf: Date | null }
  >(
    db,
    sql`SELECT model_id AS "modelId", field, qualifier, value, fact_key AS "factKey", present, as_of AS "asOf"
      FROM proposals
      WHERE (status = 'pending' OR present) AND model_id = ANY(${uniq(waiting.map(({ modelId }) => modelId))}::text[])`,
  );
  const slots = groupBy(open, slotIn);
  const undisputed = waiting.flatMap((value) => {
    const rivals = (slots.get(slotIn(value)) ?? []).filter(({ factKey }) => factKey !== value.factKey);
    return rivals.every(({ present }) => present && value.isCatalogue)
      ? { ...value, was: rivals[0]?.value ?? null, isHistory: Number(rivals[0]?.asOf) > Number(value.date) }
      : [];
  });
  const groups = groupBy(undisputed, groupOf);
  const values = groups.get(query.group)?.slice(0, MAX_BATCH) ?? [];
  return {
    values,
    disputed: waiting.length - undisputed.length,
    counts: Object.fromEntries([...groups].map(([group, { length }]) => [group, length])),
    seal: sha256(JSON.stringify(values.map(({ id, modelId, revisionId, was }) => [id, modelId, revisionId, was]))),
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
    sql`SELECT d.batch_id AS id, min(d.created_at) AS at, min(u.name) AS by, count(*)::int
      FROM decisions d JOIN users u ON u.id = d.user_id JOIN proposals p ON p.id = d.proposal_id
      WHERE d.batch_id IS NOT NULL AND p.status = 'approved' GROUP BY 1 ORDER BY 1 DESC LIMIT 5`,
  );
}

export function makersWithProposals(db: Db): Promise<{ id: string; name: string }[]> {
  return select(
    db,
    sql`SELECT id, name FROM entities WHERE id IN (SELECT m.named_maker_id FROM entities m
      JOIN proposals p ON p.model_id = m.id WHERE p.status = 'pending') ORDER BY name`,
  );
}
