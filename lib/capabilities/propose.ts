// A fact is a dated observation: a value for a model and field, with the revision and quote that state it.
import { createHash } from 'node:crypto';
import { uniq, uniqBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Prisma, Proposal, Revision } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCE_OF_SOURCE } from '@/lib/db/visitors/audience';
import { aliasKey } from '@/lib/entities/aliases';
import { findAlias, learnName } from '@/lib/entities/learn-name';
import { nameKey } from '@/lib/text/names/name-key';
import { proposeReturnedValues } from './ask-again';
import { OBSERVED, REVISION_DATE } from './evidence';
import type { Fact } from './fields';
import type { Reason } from './reasons';
import { slotOf } from './slots';

export const MAX_PROPOSALS_PER_ARTICLE = 50;

export function factKeyOf(fact: Omit<Fact, 'quote' | 'model'>): string {
  return sha256(`${slotOf(fact)} ${JSON.stringify(fact.value).toLowerCase()}`);
}

async function modelNamed(tx: Db, name: string, audience: Audience): Promise<string> {
  const known = await findAlias(tx, nameKey(name), audience);
  return known?.id ?? learnName(tx, { kind: 'model', name }, 'proposal', audience);
}

/** A reviewer knows the members' names. With a public quote, a model that visitors lack is opened under the name typed. */
async function modelTyped(tx: Db, name: string, revisionIds: string[]): Promise<string> {
  const id = await modelNamed(tx, name, 'members');
  const inPublic = { id: { in: revisionIds }, article: { source: { visibility: 'public' as const } } };
  const isToOpen =
    (await tx.revision.count({ where: inPublic })) > 0 &&
    (await tx.entity.count({ where: { id, publicName: null } })) > 0;
  return isToOpen ? modelNamed(tx, name, 'visitors') : id;
}

/** The waiting proposal or present value that is this fact, or else a new proposal. Call it under the proposals lock. */
export async function proposalFor(
  tx: Db,
  fact: Omit<Fact, 'quote'>,
  sourceId: string,
  revisionIds: string[],
): Promise<Proposal> {
  const { field, qualifier, value } = fact;
  const identity = { modelId: await modelTyped(tx, fact.model, revisionIds), factKey: factKeyOf(fact) };
  const known = await tx.proposal.findFirst({
    where: { ...identity, OR: [{ status: 'pending' }, { present: true }] },
    orderBy: { id: 'desc' },
  });
  return (
    known ??
    tx.proposal.create({
      data: { id: newId(), ...identity, nameKey: sha256(nameKey(fact.model)), field, qualifier, value, sourceId },
    })
  );
}

export type Observation = Fact & { statedAt?: Date };

/** Where some observations come from. */
export interface EvidenceOrigin {
  revisionId: string;
  sourceId: string;
  publisherId: string;
  publisher: string;
  isCatalogue: boolean;
  audience: Audience;
  date: Date;
}

/** Takes the proposals lock. Null if the revision was erased, or sanitized anew, while it was being read. */
export async function lockRevision(
  tx: Db,
  { id, text }: Pick<Revision, 'id' | 'text'>,
): Promise<EvidenceOrigin | null> {
  await lock(tx, 'proposals');
  const [origin] = await select<EvidenceOrigin>(
    tx,
    sql`SELECT r.id AS "revisionId", s.id AS "sourceId", p.id AS "publisherId", p.name AS publisher,
        s.format = 'catalogue' AS "isCatalogue", ${REVISION_DATE} AS date, ${AUDIENCE_OF_SOURCE} AS audience
      FROM revisions r JOIN articles a ON a.id = r.article_id JOIN sources s ON s.id = a.source_id
        JOIN publishers p ON p.id = s.publisher_id
      WHERE r.id = ${id} AND md5(r.text) = ${createHash('md5').update(text).digest('hex')}`,
  );
  return origin ?? null;
}

/** Reasons that fault the report and not the value, so that another may yet confirm it. */
const DOUBTS: (string | null)[] = ['not_a_fact', 'unreliable'] satisfies Reason[];

/** A value that was turned down is asked about again if it is stated later, by its maker, a catalogue or a new publisher after a rumour. */
async function isConfirmed(tx: Db, { id, modelId }: Proposal, origin: EvidenceOrigin): Promise<boolean> {
  const [earlier] = await select<{ date: Date | null; isSame: boolean }>(
    tx,
    sql`SELECT max(${OBSERVED}) AS date, bool_or(s.publisher_id = ${origin.publisherId}) AS "isSame"
      FROM evidence e JOIN revisions r ON r.id = e.revision_id JOIN articles a ON a.id = r.article_id
        JOIN sources s ON s.id = a.source_id WHERE e.proposal_id = ${id}
        AND (s.visibility = 'public' OR ${origin.audience === 'members'})`,
  );
  if (earlier?.date && earlier.date >= origin.date) return false;
  if (origin.isCatalogue) return true;
  if (earlier?.isSame) return false;
  const key = aliasKey('organisation', origin.publisher.replace(/\.\w+$/, ''));
  const organisation = await findAlias(tx, key, origin.audience);
  if (organisation && (await tx.entity.count({ where: { id: modelId, namedMakerId: organisation.id } }))) return true;
  return DOUBTS.includes(
    (await tx.decision.findFirst({ where: { proposalId: id }, orderBy: { id: 'desc' } }))?.reason ?? null,
  );
}

/** Of the proposals of one fact, newest first: the one that a new observation belongs to. Public ones go by public ones. */
function proposalToJoin(same: Proposal[], audience: Audience): Proposal | undefined {
  const known = audience === 'visitors' ? same.filter(({ isPublic }) => isPublic) : same;
  return (
    known.find(({ status }) => status === 'pending') ??
    known.find((proposal) => (audience === 'visitors' ? proposal.publicPresent : proposal.present)) ??
    known.find(({ status }) => status === 'approved') ??
    known[0] ??
    same.find(({ status, forMembers }) => status === 'pending' && !forMembers)
  );
}

/** Adds each observation to the proposal that has its value, or makes one. Gives how many were new. Call it under the proposals lock. */
export async function observe(tx: Db, origin: EvidenceOrigin, facts: readonly Observation[]): Promise<number> {
  const { revisionId, sourceId, audience } = origin;
  const models = new Map<string, string>();
  const names = uniq(facts.map(({ model }) => model));
  const aliases = await tx.entityAlias.findMany({
    where: { key: { in: names.map(nameKey) }, ...(audience === 'visitors' && { publicOrigin: { not: null } }) },
  });
  for (const name of names)
    models.set(
      name,
      aliases.find(({ key }) => key === nameKey(name))?.entityId ?? (await modelNamed(tx, name, audience)),
    );
  const modelIds = uniq([...models.values()]);
  const stored = await tx.proposal.findMany({
    where: { modelId: { in: modelIds }, factKey: { in: uniq(facts.map(factKeyOf)) } },
    orderBy: { id: 'desc' },
  });
  const byFact = groupBy(stored, ({ modelId, factKey }) => modelId + factKey);

  const proposals: Prisma.ProposalCreateManyInput[] = [];
  const evidence: Prisma.EvidenceCreateManyInput[] = [];
  const keyed = facts.map((fact) => ({ ...fact, modelId: models.get(fact.model) ?? '', factKey: factKeyOf(fact) }));
  for (const { model, quote, statedAt, ...fact } of uniqBy(keyed, ({ modelId, factKey }) => modelId + factKey)) {
    const known = proposalToJoin(byFact.get(fact.modelId + fact.factKey) ?? [], audience);
    const isNew =
      !known || (known.status !== 'pending' && known.status !== 'approved' && (await isConfirmed(tx, known, origin)));
    const proposalId = isNew ? newId() : known.id;
    const isPublic = audience === 'visitors';
    const columns = { ...fact, nameKey: sha256(nameKey(model)), sourceId, isPublic };
    if (isNew) proposals.push({ id: proposalId, ...columns });
    // Visitors are to see it as the public source spells it.
    else if (isPublic && !known.isPublic) await tx.proposal.update({ where: { id: known.id }, data: columns });
    evidence.push({ proposalId, revisionId, quote, statedAt });
  }
  await tx.proposal.createMany({ data: proposals });
  const { count } = await tx.evidence.createMany({ data: evidence, skipDuplicates: true });
  await proposeReturnedValues(tx, modelIds);
  return count;
}

/** Files an article's facts for review, and says whether it may give more. */
export async function proposeFacts(
  { transaction }: Context,
  revision: Pick<Revision, 'id' | 'articleId' | 'text'>,
  facts: Fact[],
): Promise<boolean> {
  if (facts.length === 0) return true;
  return transaction(async (tx) => {
    const origin = await lockRevision(tx, revision);
    if (!origin) return false;
    const waiting = await tx.proposal.count({
      where: { status: 'pending', evidence: { some: { revision: { articleId: revision.articleId } } } },
    });
    const room = Math.max(0, MAX_PROPOSALS_PER_ARTICLE - waiting);
    const distinct = uniqBy(facts, (fact) => nameKey(fact.model) + factKeyOf(fact));
    return (await observe(tx, origin, distinct.slice(0, room))) < room;
  });
}
