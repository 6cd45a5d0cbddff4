// Call these under the proposals lock.
import { uniqBy } from 'es-toolkit';
import { idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import type { Proposal } from '@/lib/db/generated/client';
import { execute, select, sql } from '@/lib/db/sql';
import { proposeReturnedValues } from './ask-again';
import { linkMakers } from './link-makers';
import { slotIn } from './slots';

type Approved = Pick<Proposal, 'id' | 'modelId' | 'field' | 'qualifier' | 'asOf' | 'publicAsOf' | 'isPublic'>;

/** Of two values with one date, the one that was approved later comes first already. */
function newestInEachSlot(approved: Approved[], date: 'asOf' | 'publicAsOf'): string[] {
  const newestFirst = approved.toSorted((a, b) => Number(b[date]) - Number(a[date]));
  return idsOf(uniqBy(newestFirst, slotIn));
}

/** Marks the newest approved value in each slot of these models as the present one, and likewise the newest public one. */
export async function markPresentValues(tx: Db, modelIds: string[]): Promise<void> {
  const approved = await select<Approved>(
    tx,
    sql`SELECT p.id, model_id AS "modelId", field, qualifier, as_of AS "asOf", public_as_of AS "publicAsOf",
        is_public AS "isPublic"
      FROM proposals p WHERE status = 'approved' AND model_id = ANY(${modelIds}::text[])
      ORDER BY (SELECT id FROM decisions WHERE proposal_id = p.id AND verdict = 'approved') DESC`,
  );
  const inPublic = approved.filter(({ isPublic }) => isPublic);
  const isPresent = sql`(id = ANY(${newestInEachSlot(approved, 'asOf')}::text[]))`;
  const isPublicPresent = sql`(id = ANY(${newestInEachSlot(inPublic, 'publicAsOf')}::text[]))`;
  await execute(
    tx,
    sql`UPDATE proposals SET present = ${isPresent}, public_present = ${isPublicPresent}
      WHERE model_id = ANY(${modelIds}::text[]) AND (present <> ${isPresent} OR public_present <> ${isPublicPresent})`,
  );
}

/** Brings all that follows from these models' approved values up to date. Call it after any change to them. */
export async function settleValues(tx: Db, context: Context, modelIds: string[]): Promise<void> {
  await markPresentValues(tx, modelIds);
  await linkMakers(tx, context, modelIds);
  await proposeReturnedValues(tx, modelIds);
}

/** The models whose row in the table is another for members than for visitors. */
export async function modelsWithMembersValues(db: Db): Promise<string[]> {
  const models = await select<{ id: string }>(
    db,
    sql`SELECT DISTINCT m.id FROM proposals p JOIN entities m ON m.id = p.model_id
      WHERE p.present AND (NOT p.public_present OR m.name IS DISTINCT FROM m.public_name)
        OR p.status IN ('approved', 'withdrawn') AND NOT p.is_public`,
  );
  return models.map(({ id }) => id);
}
