import type { SignedInReviewer } from '@/lib/auth/viewer';
import type { Context } from '@/lib/core/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { ProposalStatus } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { dateFacts } from './evidence';
import { type Claim, FIELDS, type Value } from './fields';
import { parseValue } from './parse-value';
import { proposalFor } from './propose';
import type { Reason } from './reasons';
import { EXAMPLES } from './show-value';
import { validateClaim } from './validate-claim';

// Guarantee 4. Only a browser session yields a SignedInReviewer, so no token, job or tool can reach these.

/** A proposal, with the revisions whose quotes the reviewer had before them. Only those become public. */
export interface Seen {
  id: string;
  revisionIds: string[];
}

/** The update is conditional, so of two reviewers one wins, and the other is told who. */
async function record(
  tx: Db,
  { events }: Context,
  reviewer: SignedInReviewer,
  id: string,
  verdict: ProposalStatus,
  reason?: Reason,
): Promise<void> {
  const status = verdict === 'withdrawn' ? 'approved' : 'pending';
  const { count } = await tx.proposal.updateMany({ where: { id, status }, data: { status: verdict } });
  if (count === 1) {
    const decision = await tx.decision.create({
      data: { id: newId(), proposalId: id, verdict, reason, userId: reviewer.id },
    });
    return events.record(tx, [{ kind: 'fact_decided', subjectId: id, otherId: decision.id, code: verdict }]);
  }
  const last = await tx.decision.findFirst({
    where: { proposalId: id },
    orderBy: { id: 'desc' },
    include: { user: true },
  });
  throw new BroadsheetError(
    'conflict',
    last
      ? `${last.user?.name ?? last.user?.email ?? 'Broadsheet'} has already ${last.verdict} this.`
      : 'That proposal is no longer there.',
  );
}

async function publish(
  tx: Db,
  context: Context,
  reviewer: SignedInReviewer,
  { id, revisionIds }: Seen,
  isApproved = false,
): Promise<void> {
  if (!isApproved) await record(tx, context, reviewer, id, 'approved');
  const { count } = await tx.evidence.updateMany({
    where: { proposalId: id, revisionId: { in: revisionIds } },
    data: { reviewed: true },
  });
  if (count === 0) throw new BroadsheetError('conflict', 'Its evidence has changed. Reload the page.');
  await dateFacts(tx, [id]);
}

function deciding<T>({ transaction }: Context, work: (tx: Db) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await lock(tx, 'proposals');
    return work(tx);
  });
}

export function approveProposal(context: Context, reviewer: SignedInReviewer, seen: Seen): Promise<void> {
  return deciding(context, (tx) => publish(tx, context, reviewer, seen));
}

export function rejectProposal(
  context: Context,
  reviewer: SignedInReviewer,
  id: string,
  reason: Reason,
): Promise<void> {
  return deciding(context, (tx) => record(tx, context, reviewer, id, 'rejected', reason));
}

export function withdrawFact(context: Context, reviewer: SignedInReviewer, id: string, reason: Reason): Promise<void> {
  return deciding(context, (tx) => record(tx, context, reviewer, id, 'withdrawn', reason));
}

function valueOf({ field, value }: Pick<Claim, 'field' | 'value'>): Value {
  const parsed = parseValue(field, value);
  if (parsed === null)
    throw new BroadsheetError(
      'invalid_input',
      `That is no value for “${FIELDS[field].label}”. ${EXAMPLES[FIELDS[field].kind]}`,
    );
  return parsed;
}

/** Approves the reviewer's version on the same evidence. What was proposed stays on record, as corrected. */
export function correctProposal(
  context: Context,
  reviewer: SignedInReviewer,
  seen: Seen,
  correction: Omit<Claim, 'quote'>,
): Promise<void> {
  return deciding(context, async (tx) => {
    const proposal = await tx.proposal.findUnique({ where: { id: seen.id }, include: { evidence: true } });
    const fact = { ...correction, value: valueOf(correction) };
    const { id, status } = await proposalFor(tx, fact, proposal?.sourceId ?? '', ['pending', 'approved']);
    if (id === seen.id) return publish(tx, context, reviewer, seen);
    await record(tx, context, reviewer, seen.id, 'corrected');
    await tx.evidence.createMany({
      data: (proposal?.evidence ?? []).map((piece) => ({ ...piece, proposalId: id })),
      skipDuplicates: true,
    });
    await publish(tx, context, reviewer, { ...seen, id }, status === 'approved');
  });
}

const FAULTS = {
  quote_not_in_article: 'That quote is not in the article. Select it in the text, within one paragraph.',
  value_unreadable: 'That value cannot be read for this field.',
  value_not_in_quote: 'The quote does not give that value for this field.',
  model_not_named: 'The article does not name that model.',
  qualifier_not_in_article: 'A qualifier must stand in the article, and a benchmark needs one.',
};

/** A reviewer's own fact passes the same validation as any other. If it is already approved, the quote renews its date. */
export function proposeByHand(
  context: Context,
  reviewer: SignedInReviewer,
  revisionId: string,
  claim: Claim,
): Promise<{ modelId: string; status: ProposalStatus }> {
  return deciding(context, async (tx) => {
    const revision = await tx.revision.findUnique({
      where: { id: revisionId },
      include: { article: { select: { sourceId: true } } },
    });
    if (!revision) throw new BroadsheetError('not_found', 'That article is no longer there.');
    valueOf(claim);
    const verdict = validateClaim(claim, revision);
    if (!verdict.ok) throw new BroadsheetError('invalid_input', FAULTS[verdict.reason]);
    const { id, modelId, status } = await proposalFor(tx, verdict.fact, revision.article.sourceId, [
      'pending',
      'approved',
    ]);
    const [key, quote] = [{ proposalId: id, revisionId }, verdict.fact.quote];
    await tx.evidence.upsert({ where: { proposalId_revisionId: key }, create: { ...key, quote }, update: { quote } });
    if (status === 'approved') await publish(tx, context, reviewer, { id, revisionIds: [revisionId] }, true);
    return { modelId, status };
  });
}
