// A merge keeps a record of what it moved, so that it can be undone exactly. Call these under the proposals lock.
import { pick } from 'es-toolkit';
import { groupBy, idsOf } from '@/lib/core/collections';
import { sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { type Entity, Prisma } from '@/lib/db/generated/client';
import { aliasKey } from '@/lib/entities/aliases';
import { type EntityRef, resolveEntityId } from '@/lib/entities/entities';
import { approvedFacts } from './approved-facts';
import { showField, showValue } from './show-value';
import { slotOf } from './slots';

/** Names are outside text that may have to be erased, so it holds only their hashes. */
type MergedParts = {
  name: string;
  /** Each alias's origin. */
  aliases: Record<string, string>;
  /** The same for its public aliases. */
  publicAliases?: Record<string, string | null>;
  proposalIds: string[];
  /** Those that had it as their named maker. */
  modelIds: string[];
  /** The columns that the other lacked, and took from it. */
  inherited?: Inheritable[];
};

export interface FormerOwner {
  id: string;
  parts: MergedParts;
}

const INHERITABLE = ['family', 'namedMakerId', 'publicName', 'publicFamily'] as const satisfies (keyof Entity)[];
type Inheritable = (typeof INHERITABLE)[number];

/** Where the approved values of two models differ, such as "Context window: 32K against 64K". */
export async function conflictsBetween(tx: Db, one: string, other: string): Promise<string[]> {
  const slots = groupBy(await approvedFacts(tx, [one, other], 'present'), slotOf);
  return [...slots.values()].flatMap(([newer, older]) =>
    older && showValue(newer) !== showValue(older)
      ? `${showField(newer)}: ${showValue(newer)} would replace ${showValue(older)}`
      : [],
  );
}

export async function mergeEntities(tx: Db, { id: from, kind, name }: EntityRef, into: string): Promise<void> {
  await tx.entityAlias.updateMany({ where: { entityId: from, key: aliasKey(kind, name) }, data: { written: name } });
  const aliases = await tx.entityAlias.findMany({ where: { entityId: from } });
  const gone = await tx.entity.findUniqueOrThrow({ where: { id: from } });
  const kept = await tx.entity.findUniqueOrThrow({ where: { id: into } });
  const inherited = INHERITABLE.filter((column) => kept[column] === null && gone[column] !== null);
  const mergedParts: MergedParts = {
    name: sha256(aliasKey(kind, name)),
    aliases: Object.fromEntries(aliases.map(({ key, origin }) => [sha256(key), origin])),
    publicAliases: Object.fromEntries(aliases.map(({ key, publicOrigin }) => [sha256(key), publicOrigin])),
    proposalIds: idsOf(await tx.proposal.updateManyAndReturn({ where: { modelId: from }, data: { modelId: into } })),
    modelIds: idsOf(
      await tx.entity.updateManyAndReturn({ where: { namedMakerId: from }, data: { namedMakerId: into } }),
    ),
    inherited,
  };
  await tx.entity.update({ where: { id: into }, data: pick(gone, inherited) });
  await tx.entity.updateMany({ where: { makerId: from }, data: { makerId: into } });
  await tx.entity.updateMany({ where: { publicMakerId: from }, data: { publicMakerId: into } });
  await tx.entityAlias.updateMany({
    where: { entityId: from, publicOrigin: { not: null } },
    data: { publicOrigin: 'person' },
  });
  await tx.entityAlias.updateMany({ where: { entityId: from }, data: { entityId: into, origin: 'person' } });
  await tx.mention.deleteMany({ where: { entityId: from, article: { mentions: { some: { entityId: into } } } } });
  await tx.mention.updateMany({ where: { entityId: from }, data: { entityId: into } });
  await tx.entity.update({
    where: { id: from },
    data: {
      mergedInto: into,
      mergedParts,
      name: '',
      publicName: gone.publicName && '',
      makerId: null,
      publicMakerId: null,
      unredacted: Prisma.DbNull,
    },
  });
}

/** The entity that brought this alias into `holder`. After a chain of merges, the first. */
export async function formerOwner(tx: Db, holder: string, key: string): Promise<FormerOwner | undefined> {
  const merged = await tx.entity.findMany({
    where: { mergedParts: { path: ['aliases', sha256(key)], not: Prisma.AnyNull } },
  });
  const owners = merged.map(({ id, mergedParts }) => ({ id, parts: mergedParts as MergedParts }));
  const sizeOf = ({ parts }: (typeof owners)[number]): number => Object.keys(parts.aliases).length;
  for (const owner of owners.sort((a, b) => sizeOf(a) - sizeOf(b)))
    if ((await resolveEntityId(tx, owner.id)) === holder) return owner;
  return undefined;
}

/** Gives back an entity that was merged in, with all that it had and all that has come under its names since. */
export async function unmerge(tx: Db, holder: string, { id, parts }: FormerOwner): Promise<string> {
  const aliases = (await tx.entityAlias.findMany({ where: { entityId: holder } })).filter(
    (alias) => sha256(alias.key) in parts.aliases,
  );
  for (const { key, publicOrigin } of aliases)
    await tx.entityAlias.update({
      where: { key },
      data: {
        entityId: id,
        origin: parts.aliases[sha256(key)],
        publicOrigin: publicOrigin && (parts.publicAliases?.[sha256(key)] ?? publicOrigin),
      },
    });
  const nameFirst = aliases.toSorted(
    (a, b) => Number(sha256(b.key) === parts.name) - Number(sha256(a.key) === parts.name),
  );
  await tx.entity.update({
    where: { id },
    data: {
      name: nameFirst[0]?.written,
      publicName: nameFirst.find(({ publicWritten }) => publicWritten)?.publicWritten ?? null,
      mergedInto: null,
      mergedParts: Prisma.DbNull,
    },
  });
  await tx.entity.update({
    where: { id: holder },
    data: Object.fromEntries((parts.inherited ?? []).map((column) => [column, null])),
  });
  await tx.entity.updateMany({
    where: { id: { in: parts.modelIds }, namedMakerId: holder },
    data: { namedMakerId: id },
  });
  await tx.mention.updateMany({
    where: { entityId: holder, key: { in: aliases.map((alias) => alias.key) } },
    data: { entityId: id },
  });
  await tx.proposal.updateMany({
    where: {
      modelId: holder,
      OR: [{ id: { in: parts.proposalIds } }, { nameKey: { in: Object.keys(parts.aliases) } }],
    },
    data: { modelId: id },
  });
  return id;
}
