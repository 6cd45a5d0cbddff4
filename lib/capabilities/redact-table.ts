// Approved facts and the names of models have no original to be derived from again. So a denied name is hidden in
// place, and the words as they were wait in `unredacted` until the name leaves the list.
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import type { EntityAlias } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { execute, select, sql } from '@/lib/db/sql';
import { loadDenylist } from '@/lib/sources/trust-policy';
import { compileDenylist, findNames, REDACTED_NAME } from '@/lib/trust/denylist';
import { replaceSpans } from '@/lib/trust/fold';
import type { Value } from './fields';

type Redact = (text: string) => string;

interface Names {
  name: string;
  family: string | null;
  /** Missing from what was put aside for an entity that visitors did not know. */
  publicName?: string | null;
  publicFamily?: string | null;
  aliases: Omit<EntityAlias, 'entityId'>[];
}

interface Words {
  qualifier: string;
  value: Value;
}

interface Stored<Shown> {
  id: string;
  shown: Shown;
  unredacted: Shown | null;
}

/** The rows whose words must change, each with the words to show and those to keep. */
function changesAmong<Shown>(rows: Stored<Shown>[], redact: (whole: Shown) => Shown) {
  return rows.flatMap(({ id, shown, unredacted }) => {
    const whole = unredacted ?? shown;
    const wanted = redact(whole);
    if (isDeepStrictEqual(wanted, shown)) return [];
    return [{ id, wanted, kept: isDeepStrictEqual(wanted, whole) ? null : JSON.stringify(whole) }];
  });
}

async function redactNames(tx: Db, redact: Redact): Promise<string[]> {
  const rows = await select<Stored<Names>>(
    tx,
    sql`SELECT e.id, e.unredacted,
        jsonb_build_object('name', e.name, 'family', e.family, 'publicName', e.public_name,
          'publicFamily', e.public_family, 'aliases', (SELECT coalesce(jsonb_agg(jsonb_build_object('key', key,
            'written', written, 'origin', origin, 'publicWritten', public_written, 'publicOrigin', public_origin)
            ORDER BY key), '[]') FROM entity_aliases WHERE entity_id = e.id)) AS shown
      FROM entities e WHERE e.name <> ''`,
  );
  const isClean = ({ written }: { written: string }): boolean => redact(written) === written;
  const changes = changesAmong(rows, ({ name, family, publicName = null, publicFamily = null, aliases }) => ({
    name: redact(name),
    family: family && redact(family),
    publicName: publicName && redact(publicName),
    publicFamily: publicFamily && redact(publicFamily),
    aliases: aliases.filter(isClean),
  }));
  for (const { id, wanted, kept } of changes) {
    const aliases = await tx.entityAlias.findMany({ where: { entityId: id } });
    await tx.entityAlias.deleteMany({
      where: { key: { in: aliases.filter((alias) => !isClean(alias)).map(({ key }) => key) } },
    });
    await tx.entityAlias.createMany({
      data: wanted.aliases.map((alias) => ({ ...alias, entityId: id })),
      skipDuplicates: true,
    });
    await execute(
      tx,
      sql`UPDATE entities SET name = ${wanted.name}, family = ${wanted.family}, unredacted = ${kept}::jsonb,
        public_family = CASE WHEN public_family IS NOT NULL THEN ${wanted.publicFamily}::text END,
        public_name = CASE WHEN public_name IS NOT NULL THEN ${wanted.publicName}::text END WHERE id = ${id}`,
    );
  }
  return changes.map(({ id }) => id);
}

async function redactValues(tx: Db, redact: Redact): Promise<string[]> {
  const rows = await select<Stored<Words>>(
    tx,
    sql`SELECT p.id, p.unredacted, jsonb_build_object('qualifier', p.qualifier, 'value', p.value) AS shown
      FROM proposals p WHERE p.status <> 'pending' AND (p.qualifier <> '' OR jsonb_typeof(p.value) = 'string')`,
  );
  const changes = changesAmong(rows, ({ qualifier, value }) => ({
    qualifier: redact(qualifier),
    value: typeof value === 'string' ? redact(value) : value,
  }));
  for (const { id, wanted, kept } of changes)
    await execute(
      tx,
      sql`UPDATE proposals SET qualifier = ${wanted.qualifier}, value = ${JSON.stringify(wanted.value)}::jsonb,
          unredacted = ${kept}::jsonb WHERE id = ${id}`,
    );
  return changes.map(({ id }) => id);
}

/** Brings the names and the decided values of the table into line with the denylist. */
export function redactTable({ transaction, events }: Context): Promise<void> {
  return transaction(async (tx) => {
    await lock(tx, 'proposals');
    const denylist = compileDenylist(await loadDenylist(tx));
    const redact: Redact = (text) => replaceSpans(text, findNames(text, denylist), REDACTED_NAME);
    const changed = [...(await redactNames(tx, redact)), ...(await redactValues(tx, redact))];
    events.record(
      tx,
      changed.map((subjectId) => ({ kind: 'entity_changed', subjectId })),
    );
  });
}
