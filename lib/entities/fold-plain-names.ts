import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { execute, select, sql } from '@/lib/db/sql';
import { aliasKey, KEY_PREFIX } from './aliases';

interface Twin {
  plainId: string;
  plainKey: string;
  plainName: string;
  id: string;
  key: string;
}

/** While only members know the lab or model, visitors keep their plain name. */
async function twinsOf(db: Db, entityIds: string[]): Promise<Twin[]> {
  const twins = await select<Twin>(
    db,
    sql`SELECT DISTINCT ON (e.id, plain.key) e.id AS "plainId", plain.key AS "plainKey", e.name AS "plainName",
        known.entity_id AS id, known.key
      FROM entity_aliases known
        JOIN entity_aliases plain ON plain.key = ${KEY_PREFIX.name} || ltrim(known.key, ${KEY_PREFIX.organisation})
        JOIN entities e ON e.id = plain.entity_id AND e.kind = 'name'
      WHERE known.entity_id = ANY(${entityIds}::text[]) AND known.origin <> 'proposal'
        AND (e.public_name IS NULL OR known.public_origin <> 'proposal')
      ORDER BY e.id, plain.key, starts_with(known.key, ${KEY_PREFIX.organisation}) DESC`,
  );
  return twins.filter(({ plainKey, plainName }) => plainKey === aliasKey('name', plainName));
}

async function fold(tx: Db, { plainId, plainKey, id, key }: Twin): Promise<void> {
  await execute(
    tx,
    sql`WITH moved AS (DELETE FROM mentions WHERE entity_id = ${plainId} RETURNING *)
      INSERT INTO mentions AS own (article_id, entity_id, key, in_title, is_public, at)
      SELECT article_id, ${id}, CASE WHEN key = ${plainKey} THEN ${key} ELSE key END, in_title, is_public, at FROM moved
      ON CONFLICT (article_id, entity_id) DO UPDATE SET is_public = true, key = excluded.key, in_title = excluded.in_title
        WHERE excluded.is_public AND NOT own.is_public`,
  );
  await tx.entityAlias.delete({ where: { key: plainKey } });
  await tx.entityAlias.updateMany({ where: { entityId: plainId }, data: { entityId: id } });
  await execute(
    tx,
    sql`UPDATE entities SET merged_into = ${id}, name = '', public_name = left(public_name, 0), unredacted = NULL
      WHERE id = ${plainId}`,
  );
}

/** A plain name that turns out to be one of these labs or models becomes it. Its links and follows lead there. */
export async function foldPlainNames({ db, transaction, events }: Context, entityIds: string[]): Promise<void> {
  if ((await twinsOf(db, entityIds)).length === 0) return;
  await transaction(async (tx) => {
    await lock(tx, 'proposals');
    const twins = await twinsOf(tx, entityIds);
    for (const twin of twins) await fold(tx, twin);
    events.record(
      tx,
      twins.map(({ id }) => ({ kind: 'entity_changed', subjectId: id })),
    );
  });
}
