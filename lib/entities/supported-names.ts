import { groupBy } from '@/lib/core/collections';
import type { Entity, EntityAlias } from '@/lib/db/generated/client';
import { aliasKey, type AliasOrigin, type EntityKind, FIRMNESS, spellingsOf } from './aliases';
import type { NewName } from './learn-name';

/** A name as a public source gives it. */
export type NameClaim = NewName & { origin: AliasOrigin };

export type StoredEntity = Entity & { aliases: EntityAlias[]; hasApprovedValue: boolean };

export interface PublicNames {
  /** Null if visitors are not to know it. */
  name: string | null;
  family: string | null;
  aliases: { key: string; written: string; origin: AliasOrigin }[];
}

const firmestFirst = (a: { origin: AliasOrigin }, b: { origin: AliasOrigin }): number =>
  FIRMNESS.indexOf(b.origin) - FIRMNESS.indexOf(a.origin);

/** Looks up what visitors may know of an entity, given all that public sources say. Which alias is whose never changes. */
export function namesSupportedBy(claims: readonly NameClaim[]): (entity: StoredEntity) => PublicNames {
  const byName = groupBy(claims, ({ kind, name }) => aliasKey(kind, name));
  const bySpelling = groupBy(
    claims.flatMap((claim) => spellingsOf(claim, claim.origin).map((one) => ({ ...one, origin: claim.origin }))),
    ({ key }) => key,
  );

  return (entity) => {
    const keyOf = (name: string | null): string => aliasKey(entity.kind as EntityKind, name ?? '');
    const own = entity.aliases.flatMap(({ key }) => byName.get(key) ?? []);
    if (own.length === 0) return { name: null, family: null, aliases: [] };

    const claimed = (name: string | null): string | undefined => {
      const same = own.filter((claim) => keyOf(claim.name) === keyOf(name));
      return (same.find((claim) => claim.name === name) ?? same[0])?.name;
    };
    const typed = entity.isNameReviewed ? entity.publicName : null;
    const families = own.flatMap(({ family }) => family ?? []);
    const aliases = entity.aliases.flatMap(({ key, publicOrigin, publicWritten }) => {
      if (typed && key === keyOf(typed)) return { key, written: typed, origin: 'person' as const };
      const spellings = bySpelling.get(key)?.toSorted(firmestFirst) ?? [];
      const [firmest] = spellings;
      if (!firmest) return [];
      const isVouchedFor = publicOrigin === 'person' || (entity.hasApprovedValue && firmest.origin !== 'catalogue');
      const { written } = spellings.find((spelling) => spelling.written === publicWritten) ?? firmest;
      return { key, written, origin: isVouchedFor ? ('person' as const) : firmest.origin };
    });
    return {
      name: typed ?? claimed(entity.publicName) ?? claimed(entity.name) ?? own[0]?.name ?? null,
      family: families.find((family) => family === entity.publicFamily) ?? families.at(-1) ?? null,
      aliases,
    };
  };
}
