// A decided value can have to be decided again. Call these under the proposals lock.
import { uniq } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Prisma, Proposal } from '@/lib/db/generated/client';
import { execute, select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCE_OF_SOURCE, AUDIENCES } from '@/lib/db/visitors/audience';
import { dateFacts, OBSERVED } from './evidence';
import { slotIn } from './slots';

/** Evidence for an approved value that its reviewer has not seen. */
interface Unseen extends Pick<Proposal, 'id' | 'modelId' | 'factKey' | 'field' | 'qualifier' | 'isPublic'> {
  revisionId: string;
  date: Date;
  audience: Audience;
}

const COLUMNS = {
  members: { present: 'present', asOf: 'asOf' },
  visitors: { present: 'publicPresent', asOf: 'publicAsOf' },
} as const;

/** Makes a waiting twin of each of these, with no evidence yet, and gives the new ids by the old. */
export async function askAgain(tx: Db, ids: string[]): Promise<Map<string, string>> {
  const twins = new Map(ids.map((id) => [id, newId()]));
  await execute(
    tx,
    sql`INSERT INTO proposals (id, model_id, name_key, field, qualifier, value, fact_key, source_id)
      SELECT twin, model_id, name_key, field, qualifier, value, fact_key, source_id
      FROM unnest(${ids}::text[], ${[...twins.values()]}::text[]) AS pair (id, twin) JOIN proposals USING (id)`,
  );
  return twins;
}

/** The copies have not been reviewed. */
export async function copyEvidence(
  tx: Db,
  where: Prisma.EvidenceWhereInput,
  to: (proposalId: string) => string,
): Promise<void> {
  const pieces = await tx.evidence.findMany({ where });
  const data = pieces.map((piece) => ({ ...piece, proposalId: to(piece.proposalId), reviewed: false }));
  await tx.evidence.createMany({ data, skipDuplicates: true });
  await dateFacts(tx, uniq(data.map(({ proposalId }) => proposalId)));
}

/** Of values that this audience's table does not show. Members are not asked twice about one quote. */
function unseenEvidence(tx: Db, modelIds: string[], audience: Audience): Promise<Unseen[]> {
  const isCandidate = {
    visitors: sql`NOT p.public_present AND NOT p.for_members AND s.visibility = 'public'`,
    members: sql`NOT p.present AND NOT EXISTS (SELECT FROM proposals twin JOIN evidence copy ON copy.proposal_id = twin.id
      WHERE twin.model_id = p.model_id AND twin.fact_key = p.fact_key AND twin.id > p.id AND copy.revision_id = r.id)`,
  };
  return select(
    tx,
    sql`SELECT p.id, p.model_id AS "modelId", p.fact_key AS "factKey", p.field, p.qualifier, p.is_public AS "isPublic",
        r.id AS "revisionId", ${OBSERVED} AS date, ${AUDIENCE_OF_SOURCE} AS audience
      FROM proposals p JOIN evidence e ON e.proposal_id = p.id JOIN revisions r ON r.id = e.revision_id
        JOIN articles a ON a.id = r.article_id JOIN sources s ON s.id = a.source_id
      WHERE p.model_id = ANY(${modelIds}::text[]) AND p.status = 'approved' AND NOT e.reviewed AND ${isCandidate[audience]}`,
  );
}

async function returnedFor(tx: Db, modelIds: string[], audience: Audience): Promise<Unseen[]> {
  const unseen = await unseenEvidence(tx, modelIds, audience);
  if (unseen.length === 0) return [];
  const { present, asOf } = COLUMNS[audience];
  const shown = groupBy(await tx.proposal.findMany({ where: { modelId: { in: modelIds }, [present]: true } }), slotIn);
  const isReturned = (piece: Unseen): boolean =>
    shown.get(slotIn(piece))?.some((value) => value.factKey !== piece.factKey && Number(value[asOf]) < +piece.date) ??
    false;
  return unseen.filter((piece) => isReturned(piece) || (audience === 'visitors' && !piece.isPublic));
}

/**
 * Asks again about an earlier value that has been stated since the present one was: a price of $3, $2, and $3 again.
 * So too when a public source states a value that was approved on a members' quote alone.
 */
export async function proposeReturnedValues(tx: Db, modelIds: string[]): Promise<void> {
  for (const audience of AUDIENCES)
    for (const [id, pieces] of groupBy(await returnedFor(tx, modelIds, audience), (piece) => piece.id)) {
      const { modelId, factKey } = pieces[0];
      // For visitors the value never went away, so they must not see it approved a second time.
      const forMembers = audience === 'members' && pieces.some((piece) => piece.audience === 'visitors');
      const waiting =
        (await tx.proposal.findFirst({ where: { modelId, factKey, forMembers, status: 'pending' } }))?.id ??
        (await askAgain(tx, [id])).get(id) ??
        '';
      await tx.proposal.update({ where: { id: waiting }, data: { forMembers } });
      const where = { proposalId: id, revisionId: { in: pieces.map(({ revisionId }) => revisionId) } };
      await copyEvidence(tx, where, () => waiting);
      if (!forMembers) await tx.evidence.deleteMany({ where });
    }
}
