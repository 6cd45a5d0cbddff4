// Reads again which names public sources give. It reads text only through the visitors' views.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { chunk, uniq } from 'es-toolkit';
import { readLine } from '@/lib/capabilities/catalogue-lines';
import { findName } from '@/lib/capabilities/rules/evidence/find-name';
import { idsOf } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { KEY_PREFIX } from '@/lib/entities/aliases';
import { modelsIntroduced, OPENING_READ } from '@/lib/entities/introductions';
import type { NameClaim, StoredEntity } from '@/lib/entities/supported-names';
import { namesAmong } from '@/lib/ingest/learn-names';
import { CELL_DIVIDER, linesOf } from '@/lib/sources/parse/catalogue/line-format';
import { nameKey } from '@/lib/text/names/name-key';

/** A name is introduced early, so only the first articles that hold it are read. */
const ARTICLES_PER_NAME = 200;
const TEXTS_PER_STEP = 100;

/** A catalogue's present lines, and its quotes for models that it no longer lists. */
async function claimsOfCatalogues(visitorsDb: Db): Promise<NameClaim[]> {
  const catalogues = sql`articles a JOIN sources s ON s.id = a.source_id AND s.format = 'catalogue'`;
  const texts = await select<{ text: string }>(
    visitorsDb,
    sql`SELECT min(quote) AS text FROM evidence e JOIN revisions r ON r.id = e.revision_id
        JOIN (${catalogues}) ON a.id = r.article_id GROUP BY split_part(quote, ${CELL_DIVIDER}::text, 1)
      UNION ALL SELECT r.text FROM ${catalogues} JOIN revisions r ON r.id = a.revision_id`,
  );
  const claims: NameClaim[] = [];
  for (const lines of chunk(
    texts.flatMap(({ text }) => linesOf(text)),
    TEXTS_PER_STEP,
  )) {
    for (const { name, facts } of lines.map(readLine))
      if (name) claims.push({ ...name, origin: 'catalogue' });
      else if (facts[0]) claims.push({ kind: 'model', name: facts[0].model, origin: 'proposal' });
    await letOthersRun();
  }
  return claims;
}

async function claimsOfIntroductions({ db, visitorsDb }: Context): Promise<NameClaim[]> {
  const naming = await select<{ id: string }>(
    db,
    sql`SELECT DISTINCT first.id FROM entities e, LATERAL (SELECT a.id FROM mentions m
        JOIN articles a ON a.id = m.article_id JOIN sources s ON s.id = a.source_id
        WHERE m.entity_id = e.id AND e.kind <> 'name' AND s.visibility = 'public' ORDER BY m.article_id LIMIT ${ARTICLES_PER_NAME}) first
      ORDER BY 1`,
  );
  const claims: NameClaim[] = [];
  for (const ids of chunk(idsOf(naming), TEXTS_PER_STEP)) {
    const openings = await select<{ title: string; text: string }>(
      visitorsDb,
      sql`SELECT title, left(text, ${OPENING_READ}::int) AS text FROM revisions
        WHERE article_id = ANY(${ids}::text[]) ORDER BY id`,
    );
    for (const { name, maker } of openings.flatMap(({ title, text }) => modelsIntroduced(title, text)))
      claims.push({ kind: 'model', name, maker, origin: 'rules' });
  }
  return claims;
}

/** The names of a model that stand in the articles which give its values. */
async function claimsOfEvidence(visitorsDb: Db, { id, aliases }: StoredEntity): Promise<NameClaim[]> {
  const texts = await select<{ text: string }>(
    visitorsDb,
    sql`SELECT r.title || E'\n' || r.text AS text FROM revisions r JOIN articles a ON a.id = r.article_id
        JOIN sources s ON s.id = a.source_id AND s.format <> 'catalogue'
      WHERE r.id IN (SELECT revision_id FROM proposals JOIN evidence ON proposal_id = id WHERE model_id = ${id})
      ORDER BY r.id LIMIT ${ARTICLES_PER_NAME}`,
  );
  const names = aliases.flatMap(({ written }) => texts.flatMap(({ text }) => findName(text, written) ?? []));
  return uniq(names).map((name) => ({ kind: 'model', name, origin: 'proposal' }));
}

async function approvedDevelopers(visitorsDb: Db): Promise<NameClaim[]> {
  const values = await select<{ name: string }>(
    visitorsDb,
    sql`SELECT DISTINCT value #>> '{}' AS name FROM proposals WHERE field = 'developer' AND status = 'approved'`,
  );
  return values.map(({ name }) => ({ kind: 'organisation', name, origin: 'person' }));
}

/** The makers that reviewers once set by hand, for models that a public source names or that are public beyond doubt. */
async function reviewedMakers(db: Db, models: NameClaim[], doubtedIds: string[]): Promise<NameClaim[]> {
  const makers = await select<{ name: string }>(
    db,
    sql`SELECT DISTINCT maker.name FROM entities model JOIN entities maker ON maker.id = model.named_maker_id
      WHERE model.is_maker_reviewed AND (model.public_name IS NOT NULL AND model.id <> ALL(${doubtedIds}::text[])
        OR model.id IN (SELECT entity_id FROM entity_aliases
        WHERE key = ANY(${uniq(models.map(({ name }) => nameKey(name)))}::text[])))`,
  );
  return makers.map(({ name }) => ({ kind: 'organisation', name, origin: 'person' }));
}

/** The plain names that enough public publishers use, and those that a reviewer typed for visitors to see. */
async function claimsOfPlainNames(visitorsDb: Db, entities: readonly StoredEntity[]): Promise<NameClaim[]> {
  const keys = entities
    .flatMap(({ aliases }) => aliases)
    .flatMap(({ key }) => (key.startsWith(KEY_PREFIX.name) ? key.slice(KEY_PREFIX.name.length) : []));
  const typed = entities.flatMap(({ kind, isNameReviewed, publicName }) =>
    kind === 'name' && isNameReviewed && publicName ? publicName : [],
  );
  return [
    ...(await namesAmong(visitorsDb, keys)).map((name): NameClaim => ({ kind: 'name', name, origin: 'rules' })),
    ...typed.map((name): NameClaim => ({ kind: 'name', name, origin: 'person' })),
  ];
}

/** All that public sources, and reviewers of public values, say that bears on the names of these entities. */
export async function publicClaims(context: Context, entities: readonly StoredEntity[]): Promise<NameClaim[]> {
  const { db, visitorsDb } = context;
  const models = [...(await claimsOfCatalogues(visitorsDb)), ...(await claimsOfIntroductions(context))];
  for (const entity of entities)
    if (entity.kind === 'model') models.push(...(await claimsOfEvidence(visitorsDb, entity)));
  const makers = models.flatMap(({ maker, origin }): NameClaim[] =>
    maker ? [{ kind: 'organisation', name: maker, origin }] : [],
  );
  return [
    ...models,
    ...makers,
    ...(await claimsOfPlainNames(visitorsDb, entities)),
    ...(await approvedDevelopers(visitorsDb)),
    ...(await reviewedMakers(db, models, idsOf(entities))),
  ];
}
