import { uniq } from 'es-toolkit';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { execute, raw, select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCES } from '@/lib/db/visitors/audience';
import { aliasKey } from '@/lib/entities/aliases';
import { forgetUnnamed } from '@/lib/entities/derived';
import { findAlias, learnName } from '@/lib/entities/learn-name';
import { nameKey } from '@/lib/text/names/name-key';
import { REDACTED_NAME } from '@/lib/trust/denylist';

const COLUMNS = {
  members: { maker: raw('maker_id'), present: raw('present') },
  visitors: { maker: raw('public_maker_id'), present: raw('public_present') },
};

interface Made {
  id: string;
  makerId: string | null;
  developer: string | null;
  /** The maker that a reviewer once set by hand, which stands until a developer is approved. */
  reviewedId: string | null;
}

async function organisationNamed(tx: Db, { queue }: Context, name: string, audience: Audience): Promise<string> {
  const known = await findAlias(tx, aliasKey('organisation', name), audience);
  if (known) return known.id;
  const id = await learnName(tx, { kind: 'organisation', name }, 'person', audience);
  await queue.send(tx, 'mentions', [{ entityIds: [id] }], { once: true });
  return id;
}

/** Gives the makers that the models had before, where those changed. */
async function linkFor(tx: Db, context: Context, modelIds: string[], audience: Audience): Promise<string[]> {
  const { maker, present } = COLUMNS[audience];
  const models = await select<Made>(
    tx,
    sql`SELECT id, ${maker} AS "makerId", CASE WHEN is_maker_reviewed THEN named_maker_id END AS "reviewedId",
        (SELECT value #>> '{}' FROM proposals WHERE model_id = e.id AND ${present} AND field = 'developer'
          ORDER BY qualifier LIMIT 1) AS developer
      FROM entities e WHERE id = ANY(${modelIds}::text[])`,
  );
  const readable = models.filter(({ developer }) => !developer?.includes(REDACTED_NAME));
  const organisations = new Map<string | null, string>();
  for (const name of uniq(readable.map(({ developer }) => developer)))
    if (name && nameKey(name)) organisations.set(name, await organisationNamed(tx, context, name, audience));
  const changed = readable
    .map((model) => ({ ...model, wanted: organisations.get(model.developer) ?? model.reviewedId }))
    .filter(({ makerId, wanted }) => makerId !== wanted);
  if (changed.length > 0)
    await execute(
      tx,
      sql`UPDATE entities e SET ${maker} = wanted
        FROM json_to_recordset(${JSON.stringify(changed)}::json) AS now (id text, wanted text) WHERE e.id = now.id`,
    );
  return changed.flatMap(({ makerId }) => makerId ?? []);
}

/** Guarantee 4: a model's maker is the organisation that its approved developer names. Call it under the proposals lock. */
export async function linkMakers(tx: Db, context: Context, modelIds: string[]): Promise<void> {
  for (const audience of AUDIENCES) await forgetUnnamed(tx, uniq(await linkFor(tx, context, modelIds, audience)));
}
