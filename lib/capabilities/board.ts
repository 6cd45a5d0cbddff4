import { uniq, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import { summariesById } from '@/lib/articles/article-summary';
import { groupBy } from '@/lib/core/collections';
import { mapPage, newestFirst, type Page, pageOfRows, pageQuery } from '@/lib/core/paging';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { approvedFacts, byField, withEvidence } from './approved-facts';
import { contextsOf, evidenceOf, type EvidenceView } from './evidence';
import type { Field, Value } from './fields';
import { slotIn } from './slots';

export const BOARD_SIZE = 60;
/** Sources take turns on the board, this many proposals at a time, so that none can bury the others'. */
const PER_TURN = 10;
const EVIDENCE_SHOWN = 3;

export interface BoardEvidence extends EvidenceView {
  before: string;
  after: string;
  tier: string;
  /** Injection flags and signals. */
  warnings: string[];
}

export interface BoardProposal {
  id: string;
  modelId: string;
  model: string;
  field: Field;
  qualifier: string;
  value: Value;
  /** The approved value, with its newest quote. */
  present: { value: Value; asOf: Date; evidence: EvidenceView[] } | null;
  /** Its quotes are older than the present value, which approving it will therefore not replace. */
  isHistory: boolean;
  /** The publishers that give this value, and the other values that wait for review. */
  agree: string[];
  conflicts: { value: Value; publishers: string[] }[];
  evidence: BoardEvidence[];
}

async function inTurn(db: Db, modelId?: string): Promise<string[]> {
  const rows = await select<{ id: string }>(
    db,
    sql`SELECT id FROM proposals WHERE status = 'pending' AND ${modelId ? sql`model_id = ${modelId}` : sql`true`}
      ORDER BY (row_number() OVER (PARTITION BY source_id ORDER BY model_id DESC, id) - 1) / ${PER_TURN}::int,
        model_id DESC, id LIMIT ${BOARD_SIZE}`,
  );
  return rows.map(({ id }) => id);
}

async function inContext(db: Db, pieces: EvidenceView[]): Promise<BoardEvidence[]> {
  const contexts = await contextsOf(db, pieces);
  const articles = await summariesById(db, uniq(pieces.map(({ articleId }) => articleId)));
  return pieces.map((piece, index) => {
    const { tier = 'unclassified', injectionFlags = [], signals = [] } = articles.get(piece.articleId) ?? {};
    return { ...piece, before: '', after: '', ...contexts[index], tier, warnings: [...injectionFlags, ...signals] };
  });
}

/** The next proposals to decide, a model at a time, and how many wait in all. */
export async function loadBoard(db: Db, modelId?: string): Promise<{ proposals: BoardProposal[]; pending: number }> {
  const ids = await inTurn(db, modelId);
  const shown = await db.proposal.findMany({
    where: { id: { in: ids } },
    include: { model: true },
    orderBy: { id: 'asc' },
  });
  const modelIds = uniq(shown.map((proposal) => proposal.modelId));
  const waiting = await db.proposal.findMany({
    where: { status: 'pending', modelId: { in: modelIds } },
    orderBy: { id: 'desc' },
    take: 10 * BOARD_SIZE,
  });
  const slots = new Set(shown.map(slotIn));
  const rivals = waiting.filter((other) => slots.has(slotIn(other)));
  const evidence = await evidenceOf(db, uniq([...ids, ...rivals.map(({ id }) => id)]), 'all');
  const publishersOf = (id: string): string[] => uniq((evidence.get(id) ?? []).map(({ publisher }) => publisher));
  const quoted = await inContext(
    db,
    ids.flatMap((id) => uniqBy(evidence.get(id) ?? [], ({ publisher }) => publisher).slice(0, EVIDENCE_SHOWN)),
  );
  const approved = groupBy(
    await withEvidence(
      db,
      (await approvedFacts(db, modelIds, 'present')).filter((fact) => slots.has(slotIn(fact))),
    ),
    slotIn,
  );

  const proposals = shown.map((proposal): BoardProposal => {
    const { id, qualifier, model } = proposal;
    const others = rivals.filter((other) => other.id !== id && slotIn(other) === slotIn(proposal));
    const present = approved.get(slotIn(proposal))?.[0] ?? null;
    const pieces = quoted.filter(({ proposalId }) => proposalId === id);
    return {
      id,
      modelId: model.id,
      model: model.name,
      field: proposal.field as Field,
      qualifier,
      value: proposal.value as Value,
      present,
      isHistory: present !== null && pieces.every(({ date }) => date < present.asOf),
      agree: publishersOf(id),
      conflicts: others.map((other) => ({ value: other.value as Value, publishers: publishersOf(other.id) })),
      evidence: pieces,
    };
  });
  const byModel = groupBy(
    proposals.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
    (proposal) => proposal.modelId,
  );
  return {
    proposals: [...byModel.values()].flatMap(byField),
    pending: await db.proposal.count({ where: { status: 'pending', modelId } }),
  };
}

export const proposalsQuery = pageQuery.extend({
  status: z.enum(['pending', 'approved', 'rejected', 'corrected', 'withdrawn']).optional(),
});

export async function listProposals(db: Db, query: z.infer<typeof proposalsQuery>): Promise<Page<object>> {
  const { id: cursor, order } = newestFirst(query);
  const page = pageOfRows(
    await db.proposal.findMany({ where: { id: cursor, status: query.status }, include: { model: true }, ...order }),
    query,
  );
  const evidence = await evidenceOf(
    db,
    page.items.map(({ id }) => id),
    'all',
  );
  return mapPage(page, ({ id, modelId, model, field, qualifier, value, status }) => ({
    id,
    modelId,
    model: model.name,
    field,
    qualifier,
    value,
    status,
    evidence: evidence.get(id) ?? [],
  }));
}
