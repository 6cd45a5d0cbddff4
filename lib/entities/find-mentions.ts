import { uniq } from 'es-toolkit';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { Audience } from '@/lib/db/visitors/audience';
import { keysToLookUp, knownNamesIn } from '@/lib/text/names/read-names';
import type { Span } from '@/lib/text/patterns';
import type { EntityKind } from './aliases';

export interface KnownEntity {
  id: string;
  kind: Exclude<EntityKind, 'name'>;
  /** The alias that it was found by. */
  key: string;
  name: string;
}

/** A known model or organisation, where a text names it. */
export type Named = KnownEntity & Span;

async function aliasesIn(db: Db, texts: readonly string[], anyCase: boolean): Promise<KnownEntity[]> {
  const keys = uniq(texts.flatMap((text) => keysToLookUp(text, anyCase))).flatMap((key) => [key, `@${key}`]);
  if (keys.length === 0) return [];
  return select(
    db,
    sql`SELECT a.key, e.id, e.kind, e.name FROM entity_aliases a JOIN entities e ON e.id = a.entity_id
      WHERE a.key = ANY(${keys}::text[]) AND a.origin <> 'proposal' ORDER BY e.kind`,
  );
}

/** An organisation comes last, so it wins over a model of its name. */
const byBareKey = (aliases: KnownEntity[]): Map<string, KnownEntity> =>
  new Map(aliases.map((alias) => [alias.key.replace(/^@/, ''), alias]));

function namedIn(texts: readonly string[], aliases: KnownEntity[], anyCase: boolean): Named[][] {
  const names = byBareKey(aliases);
  return texts.map((text) =>
    knownNamesIn(text, names, anyCase).map(({ known, start, end }) => ({ ...known, start, end })),
  );
}

/** The known names that these texts may hold, as data for the reader of names. */
export async function loadKnownNames(
  db: Db,
  texts: readonly string[],
  anyCase = false,
): Promise<Map<string, KnownEntity>> {
  return byBareKey(await aliasesIn(db, texts, anyCase));
}

/** The known names in each text, in order. No model has a say: they are found by their aliases. A question may be in `anyCase`. */
export async function findNamed(db: Db, texts: readonly string[], { anyCase = false } = {}): Promise<Named[][]> {
  return namedIn(texts, await aliasesIn(db, texts, anyCase), anyCase);
}

/** For a writer: what public aliases alone find in each text, and what all of them find. */
export async function findNamedByAudience(db: Db, texts: readonly string[]): Promise<Record<Audience, Named[][]>> {
  const aliases = await aliasesIn(db, texts, false);
  const members = namedIn(texts, aliases, false);
  if (aliases.length === 0) return { visitors: members, members };
  const open = await select<{ key: string }>(
    db,
    sql`SELECT key FROM entity_aliases WHERE key = ANY(${aliases.map(({ key }) => key)}::text[])
      AND public_origin <> 'proposal'`,
  );
  if (open.length === aliases.length) return { visitors: members, members };
  const publicKeys = new Set(open.map(({ key }) => key));
  const publicAliases = aliases.filter(({ key }) => publicKeys.has(key));
  return { visitors: namedIn(texts, publicAliases, false), members };
}
