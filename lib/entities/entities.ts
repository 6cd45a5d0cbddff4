import { uniqBy } from 'es-toolkit';
import { z } from 'zod';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { offsetOf, type Page, pageQuery } from '@/lib/core/paging';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { EntityKind } from './aliases';
import type { Category } from './categories';
import { findNamed } from './find-mentions';
import { nameKey } from '@/lib/text/names/name-key';

export interface EntityRef {
  id: string;
  kind: EntityKind;
  name: string;
}

export interface EntityView extends EntityRef {
  aliases: string[];
  maker: EntityRef | null;
  family: string | null;
  /** What a reviewer says that a plain name is. */
  category: Category | null;
}

const REF = { id: true, kind: true, name: true } as const;
const VIEW = {
  ...REF,
  family: true,
  category: true,
  maker: { select: REF },
  aliases: { select: { written: true }, orderBy: { key: 'asc' } },
} as const;

async function viewsOf(db: Db, ids: string[]): Promise<EntityView[]> {
  const entities = await db.entity.findMany({ where: { id: { in: ids }, name: { not: '' } }, select: VIEW });
  return entities
    .map(({ aliases, ...entity }) => ({ ...entity, aliases: aliases.map(({ written }) => written) }) as EntityView)
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** The entity that this one now is: itself, unless it was merged into another. */
export async function resolveEntityId(db: Db, id: string): Promise<string> {
  const into = (await db.entity.findUnique({ where: { id }, select: { mergedInto: true } }))?.mergedInto;
  return into ? resolveEntityId(db, into) : id;
}

export async function getEntity(db: Db, id: string): Promise<EntityView> {
  const [entity] = await viewsOf(db, [await resolveEntityId(db, id)]);
  if (!entity) throw new BroadsheetError('not_found', 'There is no model, organisation or name with that id.');
  return entity;
}

export const entitiesQuery = pageQuery.extend({
  q: z.string().max(200).default('').describe('A name, or part of one.'),
});

/** A whole name first, then the start of one, then any part. Among equals, the shorter name. */
export async function listEntities(db: Db, query: z.infer<typeof entitiesQuery>): Promise<Page<EntityView>> {
  const key = nameKey(query.q);
  const offset = offsetOf(query);
  if (!key && query.q.trim()) return { items: [], next: null };
  const rows = await select<{ id: string }>(
    db,
    sql`SELECT e.id FROM entity_aliases a JOIN entities e ON e.id = a.entity_id, ltrim(a.key, '@#') bare
      WHERE strpos(bare, ${key}) > 0 GROUP BY e.id, e.name, e.kind
      ORDER BY min(CASE WHEN bare = ${key} THEN 0 WHEN starts_with(bare, ${key}) THEN 1 ELSE 2 END),
        CASE WHEN ${key} <> '' THEN length(e.name) END, e.name, e.kind = 'name', e.id
      LIMIT ${query.limit + 1} OFFSET ${offset}`,
  );
  return {
    items: await viewsOf(
      db,
      rows.slice(0, query.limit).map(({ id }) => id),
    ),
    next: rows.length > query.limit ? String(offset + query.limit) : null,
  };
}

/** By story, what its reports name: those in a headline first, and then the most named. */
export async function entitiesOfStories(db: Db, storyIds: string[], most: number): Promise<Map<string, EntityRef[]>> {
  const rows = await select<EntityRef & { storyId: string }>(
    db,
    sql`SELECT a.story_id AS "storyId", e.id, e.kind, e.name FROM articles a JOIN mentions m ON m.article_id = a.id
        JOIN entities e ON e.id = m.entity_id
      WHERE a.story_id = ANY(${storyIds}::text[]) GROUP BY 1, 2, 3, 4 ORDER BY count(*) FILTER (WHERE in_title) DESC,
        count(*) DESC, e.kind = 'name', e.name`,
  );
  return new Map(
    [...groupBy(rows, ({ storyId }) => storyId)].map(([id, own]) => [
      id,
      uniqBy(own, ({ name }) => nameKey(name))
        .slice(0, most)
        .map(({ storyId: _, ...entity }) => entity),
    ]),
  );
}

/** The stories that name it, the most lately first. An organisation's include those on its models. */
export async function storiesNaming(
  db: Db,
  entityId: string,
  { limit, offset = 0, before, inTitle = false }: { limit: number; offset?: number; before?: Date; inTitle?: boolean },
): Promise<string[]> {
  // A story seldom has more than a few reports, so this many mentions hold enough of them.
  const mentions = 10 * (limit + offset);
  const rows = await select<{ id: string }>(
    db,
    sql`SELECT a.story_id AS id FROM entities e, LATERAL (SELECT * FROM mentions
        WHERE entity_id = e.id AND (in_title OR NOT ${inTitle}) AND at < ${before ?? fromNow(DAY)} ORDER BY at DESC
        LIMIT ${mentions}) m
      JOIN articles a ON a.id = m.article_id WHERE (e.id = ${entityId} OR e.maker_id = ${entityId})
        AND a.story_id IS NOT NULL
      GROUP BY 1 ORDER BY max(m.at) DESC, 1 LIMIT ${limit} OFFSET ${offset}`,
  );
  return rows.map(({ id }) => id);
}

const RELATED_SHOWN = 16;

/** All of an organisation's models, or a model's own family and then its maker's others. */
export async function relatedModels(db: Db, { id, kind, maker, family }: EntityView): Promise<EntityRef[]> {
  return select(
    db,
    sql`SELECT id, kind, name FROM entities WHERE id <> ${id} AND name <> ''
        AND (maker_id = ${kind === 'model' ? (maker?.id ?? '') : id} OR family = ${family})
      ORDER BY family IS NOT DISTINCT FROM ${family}::text DESC, (SELECT max(at) FROM mentions
        WHERE entity_id = entities.id) DESC NULLS LAST, name DESC
      LIMIT ${kind === 'model' ? RELATED_SHOWN : null}::int`,
  );
}

/** The names in some texts as they are written there, for a page to link. */
export async function namesWritten(db: Db, texts: readonly string[]): Promise<(EntityRef & { written: string })[]> {
  const named = (await findNamed(db, texts)).flatMap((found, index) =>
    found.map(({ id, kind, name, start, end }) => ({ id, kind, name, written: texts[index]?.slice(start, end) ?? '' })),
  );
  return uniqBy(named, ({ written }) => written);
}

/** The models that a person, a catalogue or the news has introduced. */
export async function modelNames(db: Db): Promise<string[]> {
  const where = { kind: 'model', name: { not: '' }, aliases: { some: { origin: { not: 'proposal' } } } };
  return (await db.entity.findMany({ where, select: { name: true }, orderBy: { name: 'asc' }, take: 2000 })).map(
    ({ name }) => name,
  );
}
