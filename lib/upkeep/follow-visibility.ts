// After a source is opened or closed, works out again which values and names rest on public sources. Its text needs
// no such work, and its stories stay as they were joined.
import { isDeepStrictEqual } from 'node:util';
import { chunk } from 'es-toolkit';
import { dateFacts } from '@/lib/capabilities/evidence';
import { markPresentValues, settleValues } from '@/lib/capabilities/present-values';
import { idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { execute, select, sql } from '@/lib/db/sql';
import { namesSupportedBy, type PublicNames, type StoredEntity } from '@/lib/entities/supported-names';
import type { JobHandler } from '@/lib/queue/jobs';
import { publicClaims } from './public-claims';

const MODELS_PER_STEP = 50;

async function inSteps(
  { transaction, events }: Context,
  entityIds: string[],
  step: (tx: Db, ids: string[]) => Promise<unknown>,
): Promise<void> {
  for (const ids of chunk(entityIds, MODELS_PER_STEP))
    await transaction(async (tx) => {
      await lock(tx, 'proposals');
      await step(tx, ids);
      events.record(tx, [{ kind: 'entity_changed', subjectId: ids[0] ?? '' }]);
    });
}

/** Those that a members' source has touched, and those that visitors know less of than members do. */
async function entitiesInDoubt(db: Db): Promise<string[]> {
  const ofMembers = sql`SELECT a.id FROM articles a JOIN sources s ON s.id = a.source_id WHERE s.visibility <> 'public'`;
  const rows = await select<{ id: string }>(
    db,
    sql`WITH doubted AS (
        SELECT entity_id AS id FROM mentions WHERE NOT is_public OR article_id IN (${ofMembers})
        UNION SELECT model_id FROM proposals WHERE NOT is_public OR id IN (SELECT proposal_id
          FROM evidence JOIN revisions r ON r.id = revision_id WHERE r.article_id IN (${ofMembers}))
        UNION SELECT entity_id FROM entity_aliases WHERE public_origin IS DISTINCT FROM origin
        UNION SELECT id FROM entities e WHERE EXISTS (SELECT FROM sources WHERE format = 'catalogue'
          AND visibility <> 'public') AND EXISTS (SELECT FROM entity_aliases WHERE entity_id = e.id AND origin = 'catalogue'))
      SELECT id FROM entities WHERE name <> '' AND (id IN (SELECT id FROM doubted)
        OR id IN (SELECT unnest(ARRAY[named_maker_id, public_maker_id]) FROM entities JOIN doubted USING (id)))
      ORDER BY id`,
  );
  return idsOf(rows);
}

async function loadEntities(db: Db, ids: string[]): Promise<StoredEntity[]> {
  const entities = await db.entity.findMany({
    where: { id: { in: ids } },
    include: {
      aliases: { orderBy: { key: 'asc' } },
      _count: { select: { proposals: { where: { status: 'approved', isPublic: true } } } },
    },
  });
  return entities.map(({ _count, ...entity }) => ({ ...entity, hasApprovedValue: _count.proposals > 0 }));
}

async function storePublicNames(tx: Db, { id, unredacted }: StoredEntity, names: PublicNames): Promise<void> {
  // No text holds a denied name, so such an entity keeps its redacted one for as long as it has a public value.
  if (unredacted && (await tx.proposal.count({ where: { modelId: id, isPublic: true } })) > 0) return;
  await tx.entity.update({ where: { id }, data: { publicName: names.name, publicFamily: names.family } });
  await execute(
    tx,
    sql`UPDATE entity_aliases alias SET (public_written, public_origin) = (SELECT written, origin
        FROM json_to_recordset(${JSON.stringify(names.aliases)}::json) AS kept (key text, written text, origin text)
        WHERE kept.key = alias.key) WHERE entity_id = ${id}`,
  );
}

function markPublicMentions(tx: Db, entityIds: string[]): Promise<number> {
  return execute(
    tx,
    sql`UPDATE mentions m SET is_public = NOT is_public WHERE entity_id = ANY(${entityIds}::text[])
      AND is_public <> (EXISTS (SELECT FROM entity_aliases WHERE key = m.key AND public_origin <> 'proposal')
        AND EXISTS (SELECT FROM articles a JOIN sources s ON s.id = a.source_id
          WHERE a.id = m.article_id AND s.visibility = 'public'))`,
  );
}

async function followNames(context: Context): Promise<void> {
  const { db, queue } = context;
  const entities = await loadEntities(db, await entitiesInDoubt(db));
  if (entities.length === 0) return;
  const supportedOf = namesSupportedBy(await publicClaims(context, entities));
  const asRead = new Map(entities.map((entity) => [entity.id, entity]));
  await inSteps(context, idsOf(entities), async (tx, ids) => {
    const now = await loadEntities(tx, ids);
    const unchanged = now.filter((entity) => isDeepStrictEqual(entity, asRead.get(entity.id)));
    for (const entity of unchanged) await storePublicNames(tx, entity, supportedOf(entity));
    // An article or a reviewer has changed the others since the sources were read.
    if (unchanged.length < now.length) await queue.send(tx, 'visibility', [{}], { once: true });
    await markPublicMentions(tx, ids);
    await queue.send(tx, 'mentions', [{ entityIds: ids }]);
  });
}

export async function followVisibility(context: Context): Promise<void> {
  const { db } = context;
  // The database leaves this step at each change of visibility, in case nobody queues the job.
  await db.upgradeStep.deleteMany({ where: { name: 'visibility' } });
  const modelIds = idsOf(await db.entity.findMany({ where: { proposals: { some: {} } }, select: { id: true } }));
  await inSteps(context, modelIds, async (tx, ids) => {
    await dateFacts(tx, idsOf(await tx.proposal.findMany({ where: { modelId: { in: ids } }, select: { id: true } })));
    await markPresentValues(tx, ids);
  });
  await followNames(context);
  await inSteps(context, modelIds, (tx, ids) => settleValues(tx, context, ids));
}

export const VISIBILITY_JOB: JobHandler<'visibility', Context> = { concurrency: 1, run: followVisibility };
