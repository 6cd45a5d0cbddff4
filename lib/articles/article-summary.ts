import { mapPage, newestFirst, type Page, pageOfRows, type PageQuery } from '@/lib/core/paging';
import type { Db } from '@/lib/db/client';
import { select, sql, type Sql } from '@/lib/db/sql';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { LINKED_DOMAIN, SHOWN_PUBLISHER } from './named-publisher';

/** What anyone may see of an article. Every word of it has been sanitized. */
export interface ArticleSummary {
  id: string;
  sourceId: string;
  storyId: string | null;
  revisionId: string;
  archiveUid: string | null;
  url: string;
  title: SanitizedText;
  excerpt: SanitizedText;
  author: string | null;
  publisher: string;
  /** For a community's link to another site: that site's domain. */
  linkedDomain: string | null;
  community: boolean;
  /** It opens a GitHub issue, or is a comment on one. */
  inThread: boolean;
  sample: boolean;
  watched: boolean;
  tier: string;
  votes: number | null;
  signals: string[];
  injectionFlags: string[];
  publishedAt: Date;
  rankedAt: Date;
  firstSeenAt: Date;
  editedAt: Date | null;
}

/** The scan or a signal found an attempt to manipulate in it. */
export const isFlagged = ({ injectionFlags, signals }: ArticleSummary): boolean =>
  injectionFlags.length + signals.length > 0;

export function selectSummaries(db: Db, rest: Sql): Promise<ArticleSummary[]> {
  return select(
    db,
    sql`SELECT a.id, a.source_id AS "sourceId", a.story_id AS "storyId", a.revision_id AS "revisionId",
        a.archive_uid AS "archiveUid",
          a.url, a.title, a.excerpt, a.author, ${SHOWN_PUBLISHER} AS publisher, ${LINKED_DOMAIN} AS "linkedDomain",
          s.kind = 'community' AS community, s.format = 'sample' AS sample, s.format = 'page' AS watched,
          s.format = 'github' AS "inThread",
          a.tier, a.votes, a.signals, a.injection_flags AS "injectionFlags", a.published_at AS "publishedAt",
          a.ranked_at AS "rankedAt", a.first_seen_at AS "firstSeenAt", a.edited_at AS "editedAt"
        FROM articles a JOIN sources s ON s.id = a.source_id JOIN publishers p ON p.id = s.publisher_id ${rest}`,
  );
}

export async function summariesById(db: Db, ids: readonly string[]): Promise<Map<string, ArticleSummary>> {
  const summaries = ids.length > 0 ? await selectSummaries(db, sql`WHERE a.id = ANY(${ids}::text[])`) : [];
  return new Map(summaries.map((summary) => [summary.id, summary]));
}

export function publicFields({
  id,
  sourceId,
  url,
  title,
  publisher,
  publishedAt,
  storyId,
  archiveUid,
  tier,
  votes,
}: ArticleSummary) {
  return { id, sourceId, url, title, publisher, publishedAt, storyId, archiveUid, tier, votes };
}

export async function listArticles(
  db: Db,
  query: PageQuery & { source?: string; entity?: string },
): Promise<Page<ReturnType<typeof publicFields>>> {
  const before = newestFirst(query).id?.lt;
  const summaries = await selectSummaries(
    db,
    sql`WHERE ${before ? sql`a.id < ${before}` : sql`true`} AND ${query.source ? sql`a.source_id = ${query.source}` : sql`true`}
        AND ${query.entity ? sql`a.id IN (SELECT article_id FROM mentions WHERE entity_id = ${query.entity})` : sql`true`}
      ORDER BY a.id DESC LIMIT ${query.limit + 1}`,
  );
  return mapPage(pageOfRows(summaries, query), publicFields);
}

export function latestOfSource(
  db: Db,
  sourceId: string,
  { limit, offset }: { limit: number; offset: number },
): Promise<ArticleSummary[]> {
  return selectSummaries(
    db,
    sql`WHERE a.source_id = ${sourceId} ORDER BY a.ranked_at DESC, a.id LIMIT ${limit} OFFSET ${offset}`,
  );
}

export function latestFlagged(db: Db, limit: number): Promise<ArticleSummary[]> {
  return selectSummaries(db, sql`WHERE a.injection_flags <> '{}' ORDER BY a.id DESC LIMIT ${limit}`);
}
