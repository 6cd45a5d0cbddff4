import { uniq } from 'es-toolkit';
import type { Derivation } from '@/lib/articles/derivation';
import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
import type { Audience } from '@/lib/db/visitors/audience';

export interface MentionRow {
  articleId: string;
  entityId: string;
  inTitle: boolean;
  isPublic: boolean;
}

export const RETURNING_MENTIONS = sql`RETURNING article_id AS "articleId", entity_id AS "entityId",
  in_title AS "inTitle", is_public AS "isPublic"`;

export const entitiesOf = (mentions: MentionRow[]): string[] => uniq(mentions.map(({ entityId }) => entityId));

/** Gives the mentions that these articles had. For `members`, the public ones stay. */
export function dropMentions(tx: Db, articleIds: string[], audience: Audience = 'visitors'): Promise<MentionRow[]> {
  return select(
    tx,
    sql`DELETE FROM mentions WHERE article_id = ANY(${articleIds}::text[])
      AND (${audience === 'visitors'} OR NOT is_public) ${RETURNING_MENTIONS}`,
  );
}

interface Unnamed {
  id: string;
  /** Members have no more reason to know it than visitors have. */
  isGone: boolean;
  makerIds: (string | null)[];
}

function unnamedAmong(tx: Db, entityIds: string[]): Promise<Unnamed[]> {
  const isUnnamed = (inPublic: boolean) => sql`NOT (
    EXISTS (SELECT FROM mentions WHERE entity_id = e.id AND (is_public OR NOT ${inPublic}))
    OR EXISTS (SELECT FROM proposals p JOIN evidence ON proposal_id = p.id
      WHERE model_id = e.id AND (is_public OR NOT ${inPublic}))
    OR e.kind = 'name' AND e.is_name_reviewed
    OR e.kind <> 'model' AND EXISTS (SELECT FROM entities WHERE e.id IN (named_maker_id, maker_id, public_maker_id)
      AND (public_name IS NOT NULL OR NOT ${inPublic})))`;
  return select(
    tx,
    sql`SELECT id, ${isUnnamed(false)} AS "isGone", ARRAY[named_maker_id, maker_id, public_maker_id] AS "makerIds"
      FROM entities e WHERE id = ANY(${entityIds}::text[]) AND ${isUnnamed(true)}`,
  );
}

/**
 * A name is outside text, so it goes once no article names it, no evidence bears on it, and it is no known model's
 * maker. For visitors it goes once nothing public does. A plain name that a reviewer typed is no outside text.
 */
export async function forgetUnnamed(tx: Db, entityIds: string[]): Promise<void> {
  const unnamed = entityIds.length > 0 ? await unnamedAmong(tx, entityIds) : [];
  if (unnamed.length === 0) return;
  const ids = idsOf(unnamed);
  await tx.entityAlias.updateMany({
    where: { entityId: { in: ids } },
    data: { publicOrigin: null, publicWritten: null },
  });
  await tx.entity.updateMany({
    where: { OR: [{ id: { in: ids } }, { mergedInto: { in: ids } }] },
    data: { publicName: null, publicFamily: null, publicMakerId: null },
  });
  const gone = idsOf(unnamed.filter(({ isGone }) => isGone));
  await tx.entityAlias.deleteMany({ where: { entityId: { in: gone } } });
  await execute(
    tx,
    sql`UPDATE entities SET name = '', family = NULL, maker_id = NULL, named_maker_id = NULL, unredacted = NULL
      WHERE id = ANY(${gone}::text[]) OR merged_into = ANY(${gone}::text[])`,
  );
  await forgetUnnamed(tx, uniq(unnamed.flatMap(({ makerIds }) => makerIds).filter((id) => id !== null)));
}

/** An article's mentions and uses of names are found again whenever it is indexed. Its uses are deleted with it. */
export const NAMES: Derivation = {
  tables: ['entities', 'entity_aliases', 'mentions', 'name_uses'],
  forget: async (tx, _, { articleIds, whole }) =>
    whole && forgetUnnamed(tx, entitiesOf(await dropMentions(tx, articleIds))),
  async rebuild(tx, { queue }, { articleId }) {
    await tx.nameUse.deleteMany({ where: { articleId } });
    await queue.send(tx, 'index', [{ articleIds: [articleId] }], { once: true, priority: 1 });
  },
};
