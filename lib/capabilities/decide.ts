import { isDeepStrictEqual } from 'node:util';
import { uniq } from 'es-toolkit';
import type { SignedInReviewer } from '@/lib/auth/viewer';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { ProposalStatus } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { nameKey } from '@/lib/text/names/name-key';
import { approvedFacts, runsOfValues } from './approved-facts';
import { copyEvidence } from './ask-again';
import { dateFacts } from './evidence';
import { type ArticleText, type Claim, FIELDS, type Value } from './fields';
import { parseValue } from './parse-value';
import { settleValues } from './present-values';
import { proposalFor } from './propose';
import type { Reason } from './reasons';
import { recordDecisions } from './record-decisions';
import { findName } from './rules/evidence/find-name';
import { valueInQuote } from './rules/evidence/value-in-quote';
import { EXAMPLES, showValue } from './show-value';
import { slotOf } from './slots';
import { isNoQualifier, validateClaim } from './validate-claim';

// Guarantee 4. Only a browser session yields a SignedInReviewer, so no token, job or tool can reach these.

/** A proposal, with the revisions whose quotes the reviewer had before them. Only those become public. */
export interface Seen {
  id: string;
  revisionIds: string[];
}

export function deciding<T>({ transaction }: Context, work: (tx: Db) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await lock(tx, 'proposals');
    return work(tx);
  });
}

/** Makes the quotes that were seen public, and dates each value by them. */
async function markReviewed(tx: Db, seen: Seen[]): Promise<void> {
  const pairs = seen.flatMap(({ id, revisionIds }) => revisionIds.map((revision) => ({ id, revision })));
  const marked = await select<{ id: string }>(
    tx,
    sql`UPDATE evidence SET reviewed = true FROM json_to_recordset(${JSON.stringify(pairs)}::json) AS seen (id text,
        revision text)
      WHERE proposal_id = id AND revision_id = revision RETURNING id`,
  );
  if (uniq(marked.map(({ id }) => id)).length < seen.length)
    throw new BroadsheetError('conflict', 'Its evidence has changed. Reload the page.');
  await dateFacts(
    tx,
    seen.map(({ id }) => id),
  );
}

/** Approving a value also vouches for its model's names: for the public ones, only if the value is public. */
async function vouchForNames(tx: Db, proposalIds: string[]): Promise<string[]> {
  const unsure = { in: ['proposal', 'rules'] };
  const id = { in: proposalIds };
  const forMembers = await tx.entityAlias.updateManyAndReturn({
    where: { origin: unsure, entity: { proposals: { some: { id } } } },
    data: { origin: 'person' },
  });
  const forVisitors = await tx.entityAlias.updateManyAndReturn({
    where: { publicOrigin: unsure, entity: { proposals: { some: { id, isPublic: true } } } },
    data: { publicOrigin: 'person' },
  });
  return uniq([...forMembers, ...forVisitors].map(({ entityId }) => entityId));
}

export async function publish(
  tx: Db,
  context: Context,
  reviewer: SignedInReviewer,
  seen: Seen[],
  batchId?: string,
): Promise<void> {
  const ids = seen.map(({ id }) => id);
  await markReviewed(tx, seen);
  await recordDecisions(tx, context, ids, { verdict: 'approved', userId: reviewer.id, batchId });
  const vouched = await vouchForNames(tx, ids);
  if (vouched.length > 0) await context.queue.send(tx, 'mentions', [{ entityIds: vouched }]);
}

export function approveProposal(context: Context, reviewer: SignedInReviewer, seen: Seen): Promise<void> {
  return deciding(context, (tx) => publish(tx, context, reviewer, [seen]));
}

export function rejectProposal(
  context: Context,
  reviewer: SignedInReviewer,
  id: string,
  reason: Reason,
): Promise<void> {
  return deciding(context, (tx) =>
    recordDecisions(tx, context, [id], { verdict: 'rejected', userId: reviewer.id, reason }),
  );
}

/** Takes with it any equal value beside it in the model's history, which would otherwise go on showing. */
export function withdrawFact(context: Context, reviewer: SignedInReviewer, id: string, reason: Reason): Promise<void> {
  return deciding(context, async (tx) => {
    const proposal = await tx.proposal.findUnique({ where: { id } });
    const slot = proposal
      ? (await approvedFacts(tx, [proposal.modelId])).filter((fact) => slotOf(fact) === slotOf(proposal))
      : [];
    const run = runsOfValues(slot)
      .map((facts) => facts.map((fact) => fact.id))
      .find((ids) => ids.includes(id));
    await recordDecisions(tx, context, run ?? [id], { verdict: 'withdrawn', userId: reviewer.id, reason });
  });
}

/** For a value that is already the present one: the quotes only renew its date. */
async function renew(tx: Db, context: Context, modelId: string, seen: Seen): Promise<void> {
  await markReviewed(tx, [seen]);
  await settleValues(tx, context, [modelId]);
  context.events.record(tx, [{ kind: 'entity_changed', subjectId: modelId }]);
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

async function requireKnownModel(tx: Db, name: string, articles: ArticleText[]): Promise<void> {
  const isKnown = await tx.entityAlias.findUnique({ where: { key: nameKey(name) } });
  if (!isKnown && !articles.some(({ title, text }) => findName(`${title}\n${text}`, name)))
    throw new BroadsheetError(
      'invalid_input',
      `No model named “${name}” is known, and the article names none. Choose one from the list.`,
    );
}

/** Approves the reviewer's version on the same evidence, which must state it. What was proposed stays on record, as corrected. */
export function correctProposal(
  context: Context,
  reviewer: SignedInReviewer,
  seen: Seen,
  correction: Omit<Claim, 'quote'>,
): Promise<void> {
  return deciding(context, async (tx) => {
    const proposal = await tx.proposal.findUnique({
      where: { id: seen.id },
      include: {
        model: true,
        evidence: {
          where: { revisionId: { in: seen.revisionIds } },
          include: { revision: { select: { title: true, text: true } } },
        },
      },
    });
    if (!proposal) throw new BroadsheetError('conflict', 'That proposal is no longer there.');
    const fact = {
      ...correction,
      qualifier: isNoQualifier(correction.qualifier) ? '' : correction.qualifier,
      value: valueOf(correction),
    };
    if (fact.field === 'benchmark' && !fact.qualifier)
      throw new BroadsheetError('invalid_input', 'Name the benchmark, as the qualifier.');
    await requireKnownModel(
      tx,
      fact.model,
      proposal.evidence.map(({ revision }) => revision),
    );
    // The 2 of "Heron 2" is no value.
    const withoutName = (quote: string): string =>
      quote.replaceAll(findName(quote, proposal.model.name) ?? proposal.model.name, ' ');
    const isSameValue = fact.field === proposal.field && isDeepStrictEqual(fact.value, proposal.value);
    const stating = proposal.evidence
      .filter(
        ({ quote }) =>
          isSameValue ||
          valueInQuote(fact.field, fact.value, fact.field === 'developer' ? quote : withoutName(quote)) !== null,
      )
      .map(({ revisionId }) => revisionId);
    if (stating.length === 0)
      throw new BroadsheetError(
        'invalid_input',
        `No quote here states ${showValue(fact)}. Reject this one, and propose that value from an article that does.`,
      );

    const { id, modelId, present } = await proposalFor(tx, fact, proposal.sourceId, stating);
    if (id === seen.id) {
      // It differs at most in its spelling.
      await tx.proposal.update({ where: { id }, data: { value: fact.value, qualifier: fact.qualifier } });
      return publish(tx, context, reviewer, [seen]);
    }
    await recordDecisions(tx, context, [seen.id], { verdict: 'corrected', userId: reviewer.id });
    await copyEvidence(tx, { proposalId: seen.id, revisionId: { in: stating } }, () => id);
    await (present
      ? renew(tx, context, modelId, { id, revisionIds: stating })
      : publish(tx, context, reviewer, [{ id, revisionIds: stating }]));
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
    const { id, modelId, status } = await proposalFor(tx, verdict.fact, revision.article.sourceId, [revisionId]);
    const key = { proposalId: id, revisionId };
    const quote = verdict.fact.quote;
    await tx.evidence.upsert({ where: { proposalId_revisionId: key }, create: { ...key, quote }, update: { quote } });
    await dateFacts(tx, [id]);
    if (status === 'approved') await renew(tx, context, modelId, { id, revisionIds: [revisionId] });
    return { modelId, status };
  });
}
