import { HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, type Sql, sql } from '@/lib/db/sql';
import { FRONT_PAGE_HOURS } from '@/lib/headlines/rank';
import type { DigestSpan } from './digest-span';

export const eventsOf = ({ afterEvent, untilEvent }: DigestSpan): Sql =>
  sql`(SELECT * FROM events WHERE id > ${afterEvent} AND id <= ${untilEvent})`;

/** The articles that were news in the span, however late they were crawled, less those of the person's muted sources. */
export function articlesThatArrived(
  db: Db,
  userId: string,
  span: DigestSpan,
): Promise<{ id: string; storyId: string }[]> {
  const { periodFrom, periodTo, afterEvent } = span;
  const frontPageSpan = sql`${FRONT_PAGE_HOURS}::int * interval '1 hour'`;
  const placedInStory = sql`a.id IN (SELECT other_id FROM ${eventsOf(span)} e WHERE kind IN ('story_formed', 'story_joined'))`;
  // A store's articles may be older than its log.
  const predatesLog = afterEvent === 0 ? sql`a.ranked_at > ${periodFrom} AND a.ranked_at <= ${periodTo}` : sql`false`;
  // A reviewer who splits an old story places its articles again.
  const isNewHere = sql`a.first_seen_at > ${shift(periodFrom, -FRONT_PAGE_HOURS * HOUR)}`;
  // Age alone cannot tell a backlog: after downtime, a followed source's news is days old too.
  const isBacklog = sql`a.ranked_at <= least(s.created_at, ${periodFrom}) - ${frontPageSpan}`;
  // A new version of an old item is ranked well before its own date.
  const isReissue = sql`a.ranked_at <= least(a.published_at, a.first_seen_at) - ${frontPageSpan}`;
  const watchedPageChanged = sql`a.id IN (SELECT subject_id FROM ${eventsOf(span)} e WHERE kind = 'article_revised'
      AND code = 'news')`;
  const isNewArticle = sql`(${placedInStory} OR ${predatesLog}) AND ${isNewHere} AND NOT ${isBacklog} AND NOT ${isReissue}`;
  return select(
    db,
    sql`SELECT a.id, a.story_id AS "storyId" FROM articles a JOIN sources s ON s.id = a.source_id
      WHERE (${isNewArticle} OR ${watchedPageChanged})
        AND a.story_id IS NOT NULL AND (a.on_ai OR NOT s.ai_only)
        AND s.id NOT IN (SELECT source_id FROM muted_sources WHERE user_id = ${userId})`,
  );
}
