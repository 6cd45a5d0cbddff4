import type { Db } from '@/lib/db/client';
import { select, sql, type Sql } from '@/lib/db/sql';
import type { RankedReport } from './rank';

export interface StoryReport extends RankedReport {
  sourceId: string;
  topic: string | null;
}

type Packed = [id: string, storyId: string, sourceId: string, at: number, copyOf: string | null];

/** A busy few days hold thousands of reports, and one JSON value crosses from the database far quicker than as many rows. */
async function loadReports(db: Db, where: Sql): Promise<StoryReport[]> {
  const [row] = await select<{ reports: string | null; sources: string | null }>(
    db,
    sql`WITH found AS (SELECT id, story_id, source_id, ranked_at, copy_of FROM articles WHERE ${where})
        SELECT (SELECT json_agg(json_build_array(id, story_id, source_id, date_part('epoch', ranked_at) * 1000, copy_of)) FROM found)::text AS reports,
          (SELECT json_object_agg(id, json_build_object('publisherId', publisher_id, 'weight', weight, 'topic', topic))
           FROM sources WHERE id IN (SELECT source_id FROM found))::text AS sources`,
  );
  const sources: Record<string, Pick<StoryReport, 'publisherId' | 'weight' | 'topic'>> = JSON.parse(
    row?.sources ?? '{}',
  );
  const reports: Packed[] = JSON.parse(row?.reports ?? '[]');
  return reports.map(([id, storyId, sourceId, at, copyOf]) => {
    const { publisherId, weight, topic } = sources[sourceId] as (typeof sources)[string];
    return { id, storyId, sourceId, at: Math.round(at), copyOf, publisherId, weight, topic };
  });
}

/** Every report up to `to` of the stories that had one in the period. */
export function reportsOfPeriod(db: Db, from: Date, to: Date): Promise<StoryReport[]> {
  return loadReports(
    db,
    sql`ranked_at <= ${to} AND story_id = ANY(ARRAY(SELECT story_id FROM articles WHERE ranked_at > ${from} AND ranked_at <= ${to}))`,
  );
}

export function reportsOfStories(db: Db, storyIds: string[]): Promise<StoryReport[]> {
  return loadReports(db, sql`story_id = ANY(${storyIds}::text[])`);
}
