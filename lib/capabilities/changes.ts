import { groupBy } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { join, select, type Sql, sql } from '@/lib/db/sql';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { asSanitized, type SanitizedText } from '@/lib/trust/sanitize-content';
import type { ApprovedFact } from './approved-facts';
import { evidenceOf, type EvidenceView } from './evidence';
import type { Value } from './fields';
import { showField, showValue } from './show-value';

export interface FactChange {
  /** The decision's. */
  id: string;
  at: Date;
  modelId: string;
  model: SanitizedText;
  /** Such as "Input price: $2.00, was $3.00". */
  words: SanitizedText;
  /** It took the place of another value, or took one away. */
  isUpdate: boolean;
  evidence: EvidenceView | null;
}

interface Decided extends Pick<ApprovedFact, 'modelId' | 'model' | 'field' | 'qualifier' | 'value'> {
  id: string;
  at: Date;
  proposalId: string;
  verdict: string;
  isEarlier: boolean;
  was: Value | null;
}

/** An erased value is empty. */
function describe({ verdict, isEarlier, was, ...fact }: Decided): string {
  const value = fact.value === '' ? 'a value' : showValue(fact);
  if (verdict === 'withdrawn') return `${showField(fact)}: ${value} was withdrawn`;
  return `${showField(fact)}: ${value}${isEarlier ? ' (an earlier value)' : was !== null && was !== '' ? `, was ${showValue({ ...fact, value: was })}` : ''}`;
}

/** Filling the table in bulk is no news, nor is undoing that: unless a value changed, or its model came out within a month of then. */
export const IS_NEWS = sql`d.reason IS DISTINCT FROM 'undone' AND (d.batch_id IS NULL OR p.status = 'approved'
    AND (d.previous_id IS NOT NULL OR p.qualifier = '' AND EXISTS (
  SELECT FROM proposals released WHERE released.model_id = p.model_id AND released.present
    AND released.field = 'release_date'
    AND released.value #>> '{}' >= to_char(d.created_at - interval '30 days', 'YYYY-MM-DD'))))`;

/** The bulk decision that `decisions d` was part of, or null. An undo is known by the batch that it took back. */
export const BULK_ID = sql`CASE WHEN d.reason = 'undone'
  THEN (SELECT batch_id FROM decisions WHERE proposal_id = d.proposal_id AND verdict = 'approved') || '-undone'
  ELSE d.batch_id END`;

export interface ChangeFilter {
  limit: number;
  offset?: number;
  from?: Date;
  to?: Date;
  /** Of decisions. */
  ids?: string[];
  bulkId?: string;
  onlyNews?: true;
}

/** The FROM and WHERE of approvals and withdrawals, as `decisions d` with `proposals p` and `entities m`. */
export function decisionsMatching({ from, to, ids, bulkId, onlyNews }: Partial<ChangeFilter>): Sql {
  const conditions = [
    sql`d.verdict IN ('approved', 'withdrawn') AND m.name <> ''`,
    from && sql`d.created_at >= ${from}`,
    to && sql`d.created_at < ${to}`,
    ids && sql`d.id = ANY(${ids}::text[])`,
    bulkId && sql`${BULK_ID} = ${bulkId}`,
    onlyNews && IS_NEWS,
  ].filter((condition) => typeof condition === 'object');
  return sql`FROM decisions d JOIN proposals p ON p.id = d.proposal_id JOIN entities m ON m.id = p.model_id
    WHERE ${join(conditions, ' AND ')}`;
}

/** Approvals and withdrawals value by value, newest first, each as it was when it was made. */
export async function recentChanges(db: Db, { limit, offset = 0, ...filter }: ChangeFilter): Promise<FactChange[]> {
  const decisions = await select<Decided>(
    db,
    sql`SELECT d.id, d.created_at AS at, d.verdict::text, d.is_earlier AS "isEarlier", p.id AS "proposalId",
        p.model_id AS "modelId", m.name AS model,
        p.field, p.qualifier, p.value, (SELECT value FROM proposals WHERE id = d.previous_id) AS was
      ${decisionsMatching(filter)} ORDER BY d.id DESC LIMIT ${limit} OFFSET ${offset}`,
  );
  const evidence = await evidenceOf(
    db,
    decisions.filter(({ verdict }) => verdict === 'approved').map(({ proposalId }) => proposalId),
    'reviewed',
  );
  return decisions.map((decided) => {
    const { id, at, modelId, model, verdict, was, proposalId } = decided;
    return {
      id,
      at,
      modelId,
      model: withoutMarkers(model),
      words: asSanitized(describe(decided)),
      isUpdate: verdict === 'withdrawn' || was !== null,
      evidence: (verdict === 'approved' && evidence.get(proposalId)?.[0]) || null,
    };
  });
}

const CHANGES_NAMED = 3;

/** One line for each model: its first few changes, those to a standing value first. */
export function changesByModel(changes: readonly FactChange[]): FactChange[] {
  return [...groupBy(changes, ({ modelId }) => modelId).values()]
    .map((own) => {
      const ordered = own.toReversed().sort((a, b) => Number(b.isUpdate) - Number(a.isUpdate));
      const more = own.length > CHANGES_NAMED ? [`${own.length - CHANGES_NAMED} more`] : [];
      return {
        ...own[0],
        isUpdate: own.some(({ isUpdate }) => isUpdate),
        words: asSanitized([...ordered.slice(0, CHANGES_NAMED).map(({ words }) => words), ...more].join('; ')),
      };
    })
    .sort((a, b) => Number(b.isUpdate) - Number(a.isUpdate));
}
