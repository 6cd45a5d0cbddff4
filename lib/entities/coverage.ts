// How the news has covered a name. A lab's coverage includes that of its models.
import { uniqBy } from 'es-toolkit';
import { NAMED_PUBLISHER_ID } from '@/lib/articles/named-publisher';
import { idsOf } from '@/lib/core/collections';
import { DAY, fromNow, isoDay, SECOND, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, type Sql, sql } from '@/lib/db/sql';
import { nameKey, nameParts } from '@/lib/text/names/name-key';
import { KEY_PREFIX } from './aliases';
import type { EntityRef } from './entities';

export const WEEK = 7 * DAY;
const WEEKS_CHARTED = 16;
/** A page reads this many of a name's newest mentions, and more as it is paged. */
const MENTIONS_READ = 500;
/** A story seldom has more than a few reports. */
const MENTIONS_PER_STORY = 10;
const ALONGSIDE_SHOWN = 12;

const itAndItsModels = (entityId: string): Sql =>
  sql`SELECT id FROM entities WHERE id = ${entityId} OR maker_id = ${entityId}`;

interface Wanted {
  /** Stories about it, or else those that only mention it. */
  isAbout: boolean;
  limit: number;
  offset?: number;
  from?: Date;
  to?: Date;
  sourceIds?: string[];
}

/**
 * A story is about a name if a third of its reports have it in the headline, or if the lab itself reports it. Those come
 * by coverage and age, where twice the publishers make up for a week. Passing mentions come newest first.
 */
export async function storiesOn(db: Db, entityId: string, wanted: Wanted): Promise<string[]> {
  const { isAbout, limit, offset = 0, from = new Date(0), to = fromNow(DAY), sourceIds = [] } = wanted;
  const rows = await select<{ id: string }>(
    db,
    sql`WITH named AS (SELECT a.story_id, count(DISTINCT a.id) FILTER (WHERE in_title AND a.form <> 'roundup') AS headlines,
          bool_or(s.kind = 'publication' AND m.key = ${KEY_PREFIX.organisation} || p.key) AS is_own
        FROM (${itAndItsModels(entityId)}) e, LATERAL (SELECT * FROM mentions WHERE entity_id = e.id AND at >= ${from}
            AND at < ${to} ORDER BY at DESC LIMIT ${MENTIONS_READ + MENTIONS_PER_STORY * offset}) m
          JOIN articles a ON a.id = m.article_id JOIN sources s ON s.id = a.source_id JOIN publishers p ON p.id = s.publisher_id
        WHERE a.story_id IS NOT NULL AND (${sourceIds.length === 0} OR s.id = ANY(${sourceIds}::text[])) GROUP BY 1)
      SELECT named.story_id AS id FROM named, LATERAL (SELECT count(*) AS reports, max(a.ranked_at) AS at,
          count(DISTINCT coalesce(${NAMED_PUBLISHER_ID}, s.publisher_id)) AS publishers
        FROM articles a JOIN sources s ON s.id = a.source_id WHERE a.story_id = named.story_id) story
      WHERE (is_own OR 3 * headlines >= reports) = ${isAbout}
      ORDER BY date_part('epoch', story.at) / ${WEEK / SECOND}::float8
        + CASE WHEN ${isAbout} THEN ln(publishers::float8) / ln(2) ELSE 0 END DESC, 1
      LIMIT ${limit} OFFSET ${offset}`,
  );
  return idsOf(rows);
}

/** Articles that name it in each of the last weeks, oldest first. */
export async function mentionsByWeek(db: Db, entityId: string): Promise<{ day: string; value: number }[]> {
  const start = fromNow(-WEEKS_CHARTED * WEEK);
  const rows = await select<{ week: number; value: number }>(
    db,
    sql`SELECT floor(extract(epoch FROM at - ${start}::timestamptz) / ${WEEK / SECOND}::int)::int AS week,
        count(DISTINCT article_id)::int AS value
      FROM mentions WHERE entity_id IN (${itAndItsModels(entityId)}) AND at >= ${start} GROUP BY 1`,
  );
  return Array.from({ length: WEEKS_CHARTED }, (_, week) => ({
    day: isoDay(shift(start, week * WEEK)),
    value: rows.find((row) => row.week === week)?.value ?? 0,
  }));
}

/** Whether one name holds the other, as "Pebble Watch" holds "Pebble". */
export function areNested(one: string, other: string): boolean {
  const spaced = (name: string): string => ` ${nameParts(name).join(' ')} `;
  return spaced(one).includes(spaced(other)) || spaced(other).includes(spaced(one));
}

/** The names that share the most of its recent stories, and at least two. */
export async function namesAlongside(db: Db, { id, name }: EntityRef): Promise<EntityRef[]> {
  const others = await select<EntityRef>(
    db,
    sql`SELECT e.id, e.kind, e.name
      FROM (SELECT article_id FROM mentions WHERE entity_id = ${id} ORDER BY at DESC LIMIT ${MENTIONS_READ}) own
        JOIN articles a ON a.id = own.article_id AND a.form <> 'roundup'
        JOIN mentions m ON m.article_id = a.id JOIN entities e ON e.id = m.entity_id
      WHERE e.id <> ${id} AND e.maker_id IS DISTINCT FROM ${id} GROUP BY 1, 2, 3 HAVING count(DISTINCT a.story_id) > 1
      ORDER BY count(DISTINCT a.story_id) DESC, e.name, e.kind = 'name' LIMIT ${2 * ALONGSIDE_SHOWN}`,
  );
  return uniqBy(others, (other) => nameKey(other.name))
    .filter((other) => !areNested(other.name, name))
    .slice(0, ALONGSIDE_SHOWN);
}
