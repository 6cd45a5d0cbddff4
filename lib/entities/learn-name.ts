// A name from a public source is learned by public names alone, and members then know it too. A name from a members'
// source is learned by all names, and changes nothing for visitors. Call these under the proposals lock.
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { execute, type Sql, sql } from '@/lib/db/sql';
import type { Audience } from '@/lib/db/visitors/audience';
import { nameKey } from '@/lib/text/names/name-key';
import { aliasKey, type AliasOrigin, type EntityKind, FIRMNESS, shortFormOf, spellingsOf } from './aliases';

export interface NewName {
  kind: EntityKind;
  name: string;
  /** Further spellings, such as its name in an API. */
  also?: string[];
  maker?: string;
  family?: string;
}

interface Match {
  id: string;
  /** It was known only by this name's short form, and now goes by the full one. */
  takesName?: boolean;
}

const COLUMNS = {
  members: { name: 'name', origin: 'origin' },
  visitors: { name: 'publicName', origin: 'publicOrigin' },
} as const;

/** The entity that this audience knows by a key, and where they have that from. */
export async function findAlias(
  tx: Db,
  key: string,
  audience: Audience,
): Promise<{ id: string; origin: AliasOrigin } | null> {
  const alias = await tx.entityAlias.findUnique({ where: { key } });
  const origin = alias?.[COLUMNS[audience].origin];
  return origin ? { id: alias.entityId, origin: origin as AliasOrigin } : null;
}

/** An entity that is known only by this name's short form takes the full one, unless a person has had a hand in it. */
async function byShortForm(tx: Db, { kind, name }: NewName, origin: AliasOrigin, audience: Audience) {
  const short = shortFormOf(kind, name);
  const known = short && (await findAlias(tx, aliasKey(kind, short), audience));
  if (!known) return null;
  const { id } = known;
  if (kind === 'organisation') return { id };
  const columns = COLUMNS[audience];
  const entity = await tx.entity.findUniqueOrThrow({ where: { id }, include: { aliases: true } });
  if (nameKey(entity[columns.name] ?? '') !== nameKey(short)) return null;
  const isVouchedFor = entity.aliases.some((alias) => ['catalogue', 'person'].includes(alias[columns.origin] ?? ''));
  if (isVouchedFor) return origin === 'catalogue' ? { id } : null;
  return { id, takesName: origin !== 'proposal' };
}

/** "Larkspur Heron 2" is Heron 2, if Larkspur is a known maker. */
async function withoutMaker(tx: Db, { kind, name }: NewName, audience: Audience): Promise<Match | null> {
  const [, first = '', rest = ''] = /^(\S+) (.*\d.*)$/.exec(name) ?? [];
  if (kind !== 'model' || !rest) return null;
  const maker = await findAlias(tx, aliasKey('organisation', first), audience);
  const model = maker && maker.origin !== 'proposal' && (await findAlias(tx, nameKey(rest), audience));
  return model && model.origin !== 'proposal' ? model : null;
}

async function match(tx: Db, given: NewName, origin: AliasOrigin, audience: Audience): Promise<Match | null> {
  return (
    (await findAlias(tx, aliasKey(given.kind, given.name), audience)) ??
    (await withoutMaker(tx, given, audience)) ??
    (await byShortForm(tx, given, origin, audience))
  );
}

/** An entity that only members knew is opened under the public name, so that members do not get two. */
async function openMembersEntity(tx: Db, given: NewName, origin: AliasOrigin): Promise<string | null> {
  const known = await match(tx, given, origin, 'members');
  if (!known) return null;
  const { count } = await tx.entity.updateMany({
    where: { id: known.id, publicName: null },
    data: { publicName: given.name, ...(known.takesName && { name: given.name }) },
  });
  return count > 0 ? known.id : null;
}

async function entityFor(tx: Db, given: NewName, origin: AliasOrigin, audience: Audience): Promise<string> {
  const { kind, name } = given;
  const publicName = audience === 'visitors' ? name : undefined;
  const known = await match(tx, given, origin, audience);
  if (known?.takesName) await tx.entity.update({ where: { id: known.id }, data: { name, publicName } });
  return (
    known?.id ??
    (audience === 'visitors' ? await openMembersEntity(tx, given, origin) : null) ??
    (await tx.entity.create({ data: { id: newId(), kind, name, publicName } })).id
  );
}

const firmest = (one: Sql, other: Sql): Sql =>
  sql`(${FIRMNESS}::text[])[greatest(array_position(${FIRMNESS}::text[], ${one}),
    array_position(${FIRMNESS}::text[], ${other}))]`;

/** An alias stays with the entity that has it, but a public source can take one that only members knew. */
async function addAliases(tx: Db, id: string, given: NewName, origin: AliasOrigin, audience: Audience): Promise<void> {
  const isPublic = audience === 'visitors';
  await execute(
    tx,
    sql`INSERT INTO entity_aliases AS known (key, entity_id, written, origin, public_written, public_origin)
      SELECT key, ${id}, written, ${origin}, CASE WHEN ${isPublic} THEN written END, ${isPublic ? origin : null}::text
      FROM json_to_recordset(${JSON.stringify(spellingsOf(given, origin))}::json) AS given (key text, written text)
      ON CONFLICT (key) DO UPDATE SET entity_id = excluded.entity_id,
        origin = ${firmest(sql`known.origin`, sql`excluded.origin`)},
        public_origin = ${firmest(sql`known.public_origin`, sql`excluded.public_origin`)},
        public_written = coalesce(known.public_written, excluded.public_written)
      WHERE known.entity_id = excluded.entity_id OR ${isPublic} AND known.public_origin IS NULL`,
  );
}

/** The id of the entity that goes by this name, which is made if there is none. */
export async function learnName(tx: Db, given: NewName, origin: AliasOrigin, audience: Audience): Promise<string> {
  const id = await entityFor(tx, given, origin, audience);
  await addAliases(tx, id, given, origin, audience);
  return id;
}

/** Learns a model with its family and the maker that is named for it. Gives the ids of the model and that maker. */
export async function learnModel(tx: Db, given: NewName, origin: AliasOrigin, audience: Audience): Promise<string[]> {
  const { maker, family } = given;
  const id = await learnName(tx, given, origin, audience);
  const publicFamily = audience === 'visitors' ? family : undefined;
  if (family) await tx.entity.update({ where: { id }, data: { family, publicFamily } });
  if (!maker) return [id];
  const namedMakerId = await learnName(tx, { kind: 'organisation', name: maker }, origin, audience);
  // The news may name a maker where none is known. A catalogue may change one, unless it is a reviewer's.
  await tx.entity.updateMany({
    where: { id, isMakerReviewed: false, ...(origin === 'rules' && { namedMakerId: null }) },
    data: { namedMakerId },
  });
  return [id, namedMakerId];
}
