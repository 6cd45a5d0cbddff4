// What a reviewer can do to a plain name. Renaming and merging are in lib/capabilities/edit-entities.ts.
import type { SignedInReviewer } from '@/lib/auth/viewer';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { loadDenylist } from '@/lib/sources/trust-policy';
import { nameKey } from '@/lib/text/names/name-key';
import { keysToLookUp } from '@/lib/text/names/read-names';
import { compileDenylist, findNames } from '@/lib/trust/denylist';
import type { Category } from './categories';
import { forgetUnnamed } from './derived';
import { type EntityRef, getEntity } from './entities';
import { loadKnownNames } from './find-mentions';
import { hideKeys, unhide } from './hidden-names';
import { learnName } from './learn-name';

/** `edit` gives the id of the entity that it changed. */
function editing({ transaction, events }: Context, edit: (tx: Db) => Promise<string>): Promise<string> {
  return transaction(async (tx) => {
    await lock(tx, 'proposals');
    const id = await edit(tx);
    events.record(tx, [{ kind: 'entity_changed', subjectId: id }]);
    return id;
  });
}

/** Gives a name a page, for visitors too, or brings back a hidden one. A known lab or model is given as it is. */
export async function addName(
  context: Context,
  _reviewer: SignedInReviewer,
  { name, category }: { name: string; category?: Category },
): Promise<EntityRef> {
  const key = nameKey(name);
  if (!keysToLookUp(name).includes(key))
    throw new BroadsheetError('invalid_input', 'Write the name as articles do, with its capitals and no other words.');
  if (findNames(name, compileDenylist(await loadDenylist(context.db))).length > 0)
    throw new BroadsheetError('invalid_input', 'That name is denied, so no article here holds it.');
  const known = (await loadKnownNames(context.db, [name])).get(key);
  if (known) return known;
  const id = await editing(context, async (tx) => {
    await unhide(tx, key);
    const id = await learnName(tx, { kind: 'name', name }, 'person', 'visitors');
    await tx.entity.updateMany({ where: { id, kind: 'name' }, data: { isNameReviewed: true, category } });
    await context.queue.send(tx, 'mentions', [{ entityIds: [id] }]);
    return id;
  });
  return getEntity(context.db, id);
}

export async function categoriseName(
  context: Context,
  _reviewer: SignedInReviewer,
  { id: given, category }: { id: string; category?: Category },
): Promise<void> {
  await editing(context, async (tx) => {
    const { id, kind } = await getEntity(tx, given);
    if (kind !== 'name') throw new BroadsheetError('invalid_input', 'A model or a lab already has its kind.');
    await tx.entity.update({ where: { id }, data: { category: category ?? null } });
    return id;
  });
}

/** Takes away its page and its mentions. None of its spellings is learned again, as a name or as a maker. */
export async function hideName(context: Context, _reviewer: SignedInReviewer, given: string): Promise<void> {
  await editing(context, async (tx) => {
    const { id, kind, aliases } = await getEntity(tx, given);
    if (kind === 'model' || (await tx.entity.count({ where: { OR: [{ makerId: id }, { publicMakerId: id }] } })) > 0)
      throw new BroadsheetError('conflict', 'A model, or a lab with models in the table, cannot be hidden.');
    await hideKeys(tx, aliases.map(nameKey));
    await tx.mention.deleteMany({ where: { entityId: id } });
    await tx.entity.updateMany({ where: { namedMakerId: id }, data: { namedMakerId: null } });
    await tx.entity.update({ where: { id }, data: { isNameReviewed: false } });
    await forgetUnnamed(tx, [id]);
    return id;
  });
}
