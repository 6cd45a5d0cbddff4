import { NAMED_PUBLISHER_ID } from '@/lib/articles/named-publisher';
import { fromNow, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { areNested, WEEK } from '@/lib/entities/coverage';
import type { EntityRef } from '@/lib/entities/entities';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { loadMutes, mutedBy } from './mutes';

export interface RisingName extends EntityRef {
  /** How many publishers had it in a headline in the last seven days. */
  publishers: number;
  /** The most that did in any one of the weeks before. */
  before: number;
}

export const WEEKS_BEFORE = 3;
const LEAST_PUBLISHERS = 4;
const LEAST_RISE = 2;
const NAMES_SHOWN = 5;

/** A source that the desk did not have a week ago is left out, or all that it writes of would seem to rise. */
const allRising = untilNextEvent((db: Db, mutedSourceIds: string[]) => {
  const now = new Date();
  const weekAgo = fromNow(-WEEK);
  const start = fromNow(-(WEEKS_BEFORE + 1) * WEEK);
  const publishers = sql`count(DISTINCT coalesce(${NAMED_PUBLISHER_ID}, s.publisher_id))::int`;
  const headlines = sql`mentions m JOIN articles a ON a.id = m.article_id JOIN older s ON s.id = a.source_id`;
  return select<RisingName>(
    db,
    sql`WITH older AS MATERIALIZED (SELECT id, kind, publisher_id FROM sources s WHERE id <> ALL(${mutedSourceIds}::text[])
          AND EXISTS (SELECT FROM articles WHERE source_id = s.id AND ranked_at <= ${weekAgo})),
        recent AS (SELECT entity_id, ${publishers} AS publishers FROM ${headlines}
          WHERE in_title AND m.at > ${weekAgo} AND m.at <= ${now} GROUP BY 1 HAVING ${publishers} >= ${LEAST_PUBLISHERS})
      SELECT e.id, e.kind, e.name, recent.publishers, earlier.before FROM recent JOIN entities e ON e.id = entity_id,
        LATERAL (SELECT coalesce(max(counted), 0) AS before FROM (SELECT ${publishers} AS counted FROM ${headlines}
          WHERE m.entity_id = e.id AND in_title AND m.at > ${start} AND m.at <= ${weekAgo}
          GROUP BY floor(date_part('epoch', ${weekAgo}::timestamptz - m.at) / ${WEEK / SECOND}::float8)) weeks) earlier
      WHERE recent.publishers > ${LEAST_RISE} * earlier.before
      ORDER BY recent.publishers - earlier.before DESC, length(e.name) DESC, e.name, e.kind = 'name'`,
  );
});

/** The names that far more publishers have in their headlines this week than in any of the weeks before. */
export async function risingNames(db: Db, userId?: string): Promise<RisingName[]> {
  const { words, sourceIds } = await loadMutes(db, userId);
  const isMuted = mutedBy(words);
  const shown: RisingName[] = [];
  for (const rising of await allRising(db, sourceIds))
    if (!isMuted(rising.name) && !shown.some(({ name }) => areNested(name, rising.name))) shown.push(rising);
  return shown.slice(0, NAMES_SHOWN);
}
