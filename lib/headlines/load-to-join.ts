// Loads the reports that are to be put into stories, and those that they are compared with.
import { NAMED_PUBLISHER_ID } from '@/lib/articles/named-publisher';
import type { Db } from '@/lib/db/client';
import { select, type Sql, sql } from '@/lib/db/sql';
import type { Audience } from '@/lib/db/visitors/audience';
import { linkKeyOf, urlKeyOf } from '@/lib/sources/keys';
import { type PlacedReport, REACH } from './assign-stories';
import { CLASSIFIABLE, type ReadableReport, type ReportTraits, readReports } from './read-reports';
import type { Report } from './story-index';

export type UnplacedReport = Report & ReportTraits & { audience: Audience };

/** The most articles that a batch is compared with. It bounds the cost of a very busy few days. */
const MAX_COMPARED = 5000;
const REPORT = sql`a.id AS "articleId", coalesce(${NAMED_PUBLISHER_ID}, s.publisher_id) AS "publisherId",
    a.url_key AS "urlKey", (extract(epoch FROM a.ranked_at) * 1000)::float8 AS at,
  s.kind = 'community' AS community, s.kind = 'aggregator' AS aggregated,
    CASE WHEN s.kind = 'community' THEN a.link_keys ELSE '{}' END AS "linkKeys",
    CASE WHEN s.format = 'github' THEN split_part(a.url, '#', 1) END AS issue`;

export async function loadUnplaced(db: Db, articleIds: string[]): Promise<UnplacedReport[]> {
  const rows = await select<Omit<Report, 'features'> & ReadableReport>(
    db,
    sql`SELECT ${REPORT}, ${CLASSIFIABLE} FROM articles a JOIN sources s ON s.id = a.source_id
        JOIN revisions r ON r.id = a.revision_id
      WHERE a.id = ANY(${articleIds}::text[]) AND a.story_id IS NULL ORDER BY a.ranked_at, a.id`,
  );
  // A comment points to the thread that it is an anchor in.
  const threadOf = ({ url, community }: ReadableReport): string[] =>
    community && url.includes('#') ? [linkKeyOf(urlKeyOf(url.replace(/#.*/, '')))] : [];
  return readReports(
    db,
    rows.map((row) => (threadOf(row).length > 0 ? { ...row, linkKeys: threadOf(row) } : row)),
  );
}

/** The times within reach of these reports, which come oldest first, as spans that do not overlap. */
function spansAround(reports: Report[]): { since: Date; until: Date }[] {
  const spans: { since: Date; until: Date }[] = [];
  for (const { at } of reports) {
    const since = new Date(at - REACH);
    const until = new Date(at + REACH);
    const last = spans.at(-1);
    if (last && since <= last.until) last.until = until;
    else spans.push({ since, until });
  }
  return spans;
}

const withinReachOf = (incoming: Report[]): Sql =>
  sql`jsonb_to_recordset(${JSON.stringify(spansAround(incoming))}::jsonb) AS span (since timestamptz, until timestamptz)
    JOIN articles near ON near.ranked_at >= span.since AND near.ranked_at <= span.until`;

const atAddressOf = (incoming: Report[]): Sql => sql`url_key = ANY(${incoming.map(({ urlKey }) => urlKey)}::text[])`;

/** The first post of each of their issues, however long ago it was. */
function firstInIssuesOf(incoming: Report[]): Sql {
  const issues = incoming.flatMap(({ issue }) => issue ?? []);
  if (issues.length === 0) return sql``;
  return sql`UNION (SELECT DISTINCT ON (split_part(url, '#', 1)) id FROM articles
    WHERE source_id IN (SELECT id FROM sources WHERE format = 'github') AND story_id IS NOT NULL
      AND split_part(url, '#', 1) = ANY(${issues}::text[])
    ORDER BY split_part(url, '#', 1), ranked_at, id)`;
}

/** For `visitors`, give it their `db`. */
export function loadNearby(db: Db, incoming: Report[], audience: Audience): Promise<PlacedReport[]> {
  const isInPublicStory = sql`s.visibility = 'public' OR EXISTS (SELECT FROM articles other
    JOIN sources ON sources.id = other.source_id WHERE other.story_id = a.story_id AND sources.visibility = 'public')`;
  return select(
    db,
    sql`SELECT ${REPORT}, a.section, a.form, a.story_features AS features, a.story_id AS "storyId",
          a.copy_of AS "copyOf", story.thread_id AS "threadId", story.is_settled AS "isSettled",
          ${audience === 'visitors' ? sql`true` : isInPublicStory} AS "isInPublicStory"
        FROM articles a JOIN sources s ON s.id = a.source_id JOIN stories story ON story.id = a.story_id
        WHERE a.story_features IS NOT NULL AND a.id IN (
          (SELECT near.id FROM ${withinReachOf(incoming)} WHERE near.story_id IS NOT NULL
            ORDER BY near.id DESC LIMIT ${MAX_COMPARED})
          UNION SELECT id FROM articles WHERE ${atAddressOf(incoming)} ${firstInIssuesOf(incoming)})
        ORDER BY a.ranked_at, a.id`,
  );
}

/** Spares a desk that has none a second reading of all the reports. */
export async function hasMembersReportsNear(db: Db, incoming: Report[]): Promise<boolean> {
  const ofMembers = sql`source_id IN (SELECT id FROM sources WHERE visibility <> 'public')`;
  const found = await select(
    db,
    sql`SELECT 1 AS found FROM ${withinReachOf(incoming)} WHERE ${ofMembers}
      UNION ALL SELECT 1 FROM articles WHERE ${atAddressOf(incoming)} AND ${ofMembers} LIMIT 1`,
  );
  return found.length > 0;
}
