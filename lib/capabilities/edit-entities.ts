// These move proposals with their model, which is why they are not in lib/entities.
import type { SignedInReviewer } from '@/lib/auth/viewer';
import { idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { aliasKey, type EntityKind } from '@/lib/entities/aliases';
import { type EntityRef, getEntity } from '@/lib/entities/entities';
import { unhide } from '@/lib/entities/hidden-names';
import { nameKey } from '@/lib/text/names/name-key';
import { deciding } from './decide';
import { conflictsBetween, formerOwner, mergeEntities, unmerge } from './merge-entities';
import { settleValues } from './present-values';

export interface Renaming {
  id: string;
  name: string;
  mayMerge?: boolean;
  /** The reviewer has seen where the two models' approved values differ. */
  despiteConflicts?: boolean;
}

async function requireConsent(
  tx: Db,
  own: string,
  owner: string,
  { name, mayMerge, despiteConflicts }: Renaming,
): Promise<void> {
  const conflicts = await conflictsBetween(tx, own, owner);
  if (conflicts.length > 0 && !(mayMerge && despiteConflicts))
    throw new BroadsheetError(
      'conflict',
      `There is already one named ${name}, and their approved values differ. ${conflicts.join('; ')}. Tick both boxes to merge them anyway.`,
    );
  if (!mayMerge)
    throw new BroadsheetError(
      'conflict',
      `There is already one named ${name}. Tick the first box to merge this one into it.`,
    );
}

/** A name that a reviewer types is the one that visitors see too, if they know the entity at all. */
async function giveName(tx: Db, { id, kind }: EntityRef, name: string): Promise<void> {
  const isPublic = (await tx.entity.count({ where: { id, publicName: { not: null } } })) > 0;
  await unhide(tx, nameKey(name));
  const key = aliasKey(kind, name);
  const vouched = { origin: 'person', ...(isPublic && { publicOrigin: 'person', publicWritten: name }) };
  await tx.entityAlias.upsert({
    where: { key },
    create: { key, entityId: id, written: name, ...vouched },
    update: vouched,
  });
  await tx.entity.update({
    where: { id },
    data: { name, isNameReviewed: true, ...(isPublic && { publicName: name }) },
  });
}

/** A plain name may turn out to be another way of writing a lab or a model. */
async function ownerOf(tx: Db, kind: EntityKind, name: string): Promise<string | undefined> {
  for (const other of kind === 'name' ? (['organisation', 'model', 'name'] as const) : [kind]) {
    const alias = await tx.entityAlias.findUnique({ where: { key: aliasKey(other, name) } });
    if (alias) return alias.entityId;
  }
  return undefined;
}

/** The old name still leads to it. If another has the new name, the two become one, but only with `mayMerge`. */
export function renameEntity(context: Context, _reviewer: SignedInReviewer, renaming: Renaming): Promise<EntityRef> {
  const { name } = renaming;
  return deciding(context, async (tx) => {
    const entity = await getEntity(tx, renaming.id);
    if (!nameKey(name)) throw new BroadsheetError('invalid_input', 'A name needs a letter or a digit.');
    const owner = (await ownerOf(tx, entity.kind, name)) ?? entity.id;
    if (owner !== entity.id) {
      await requireConsent(tx, entity.id, owner, renaming);
      await mergeEntities(tx, entity, owner);
      await settleValues(tx, context, [owner]);
    } else if (name !== entity.name) await giveName(tx, entity, name);
    await context.queue.send(tx, 'mentions', [{ entityIds: [owner] }]);
    context.events.record(tx, [{ kind: 'entity_changed', subjectId: owner }]);
    return getEntity(tx, owner);
  });
}

/** A new entity, with the mentions and the proposals that came under this name. */
async function splitOffName(tx: Db, { id: from, kind }: EntityRef, alias: string): Promise<string> {
  const key = aliasKey(kind, alias);
  const { publicWritten } = await tx.entityAlias.findUniqueOrThrow({ where: { key } });
  const { id: entityId } = await tx.entity.create({
    data: { id: newId(), kind, name: alias, publicName: publicWritten },
  });
  await tx.entityAlias.update({
    where: { key },
    data: { entityId, origin: 'person', publicOrigin: publicWritten && 'person' },
  });
  await tx.mention.updateMany({ where: { entityId: from, key }, data: { entityId } });
  await tx.proposal.updateMany({ where: { modelId: from, nameKey: sha256(key) }, data: { modelId: entityId } });
  return entityId;
}

/**
 * Gives the entity that now has this alias, and the other of the two. Each keeps the id that it had before a merge, also
 * if the one that remained has since been given the other's name.
 */
async function part(tx: Db, entity: EntityRef, alias: string): Promise<[withAlias: string, other: string]> {
  const { id, kind, name } = entity;
  const ofAlias = await formerOwner(tx, id, aliasKey(kind, alias));
  const ofName = await formerOwner(tx, id, aliasKey(kind, name));
  if (ofAlias && ofAlias.id !== ofName?.id) return [await unmerge(tx, id, ofAlias), id];
  if (!ofName || ofAlias) return [await splitOffName(tx, entity, alias), id];
  const other = await unmerge(tx, id, ofName);
  const { publicWritten } = await tx.entityAlias.findUniqueOrThrow({ where: { key: aliasKey(kind, alias) } });
  await tx.entity.update({ where: { id }, data: { name: alias, publicName: publicWritten } });
  return [id, other];
}

/** Makes an entity of one of another's names. If a merge brought that name, the merge is undone. */
export function splitEntity(
  context: Context,
  _reviewer: SignedInReviewer,
  { id, alias }: { id: string; alias: string },
): Promise<EntityRef> {
  return deciding(context, async (tx) => {
    const entity = await getEntity(tx, id);
    const key = aliasKey(entity.kind, alias);
    if (!entity.aliases.includes(alias) || key === aliasKey(entity.kind, entity.name))
      throw new BroadsheetError('invalid_input', 'Choose one of its other names.');
    const wasPlain = (await tx.entityAlias.count({ where: { key: aliasKey('name', alias), entityId: entity.id } })) > 0;
    const [parted, other] = await part(tx, wasPlain ? { ...entity, kind: 'name' } : entity, alias);
    const entityIds = [parted, other];
    const made = await tx.entity.findMany({ where: { makerId: { in: entityIds } }, select: { id: true } });
    await settleValues(tx, context, [...entityIds, ...idsOf(made)]);
    await context.queue.send(tx, 'mentions', [{ entityIds }]);
    // The one that remained may have been public only by the other's names.
    await context.queue.send(tx, 'visibility', [{}], { once: true });
    context.events.record(tx, [{ kind: 'entity_changed', subjectId: entity.id }]);
    return getEntity(tx, parted);
  });
}
