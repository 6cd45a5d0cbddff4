import { bylineOf, type Credited } from '@/lib/articles/byline';
import { LINKED_DOMAIN, SHOWN_PUBLISHER } from '@/lib/articles/named-publisher';
import { groupBy } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
import type { SanitizedText } from '@/lib/trust/sanitize-content';

export interface EvidenceView {
  proposalId: string;
  articleId: string;
  revisionId: string;
  archiveUid: string | null;
  quote: SanitizedText;
  url: string;
  title: SanitizedText;
  publisher: string;
  date: Date;
}

/** An edit speaks as of when we saw it, and no text as of a time after we first met it. */
export const REVISION_DATE = sql`CASE WHEN r.is_edit THEN r.captured_at ELSE least(a.published_at, a.first_seen_at) END`;
/** Of `evidence e`, with its `revisions r` and `articles a`. */
export const OBSERVED = sql`least(e.stated_at, ${REVISION_DATE})`;
const JOINS = sql`evidence e JOIN revisions r ON r.id = e.revision_id JOIN articles a ON a.id = r.article_id`;
/** The most that is listed for one fact. */
export const MAX_EVIDENCE = 20;

/** By proposal, newest first. What is public is only what a reviewer saw. */
export async function evidenceOf(
  db: Db,
  proposalIds: string[],
  which: 'reviewed' | 'all',
): Promise<Map<string, EvidenceView[]>> {
  const rows = await select<EvidenceView & Credited>(
    db,
    sql`SELECT piece.* FROM unnest(${proposalIds}::text[]) wanted, LATERAL (
        SELECT e.proposal_id AS "proposalId", a.id AS "articleId", r.id AS "revisionId",
          r.archive_uid AS "archiveUid", e.quote,
          a.url, r.title, ${SHOWN_PUBLISHER} AS publisher, ${LINKED_DOMAIN} AS "linkedDomain", ${OBSERVED} AS date,
          s.format = 'github' AS "inThread", a.author, a.tier
        FROM ${JOINS} JOIN sources s ON s.id = a.source_id JOIN publishers p ON p.id = s.publisher_id
        WHERE e.proposal_id = wanted AND (e.reviewed OR ${which === 'all'}) ORDER BY date DESC, r.id DESC
        LIMIT ${MAX_EVIDENCE}) piece`,
  );
  const pieces = rows.map(({ linkedDomain, inThread, author, tier, ...piece }) => ({
    ...piece,
    publisher: bylineOf({ ...piece, linkedDomain, inThread, author, tier }),
  }));
  return groupBy(pieces, ({ proposalId }) => proposalId);
}

/** Dates each value by its reviewed evidence, and says whether it is public. Call it after any change to that evidence. */
export async function dateFacts(tx: Db, proposalIds: string[]): Promise<void> {
  if (proposalIds.length === 0) return;
  const isPublic = sql`s.visibility = 'public'`;
  // A value whose evidence was erased stays as visible as it was.
  await execute(
    tx,
    sql`UPDATE proposals p SET (as_of, public_as_of, is_public) = (
        SELECT max(${OBSERVED}) FILTER (WHERE e.reviewed), max(${OBSERVED}) FILTER (WHERE e.reviewed AND ${isPublic}),
          NOT p.for_members AND coalesce(bool_or(${isPublic}) FILTER (WHERE e.reviewed),
            bool_or(${isPublic}) FILTER (WHERE p.status NOT IN ('approved', 'withdrawn')), p.is_public)
        FROM ${JOINS} JOIN sources s ON s.id = a.source_id WHERE e.proposal_id = p.id)
      WHERE id = ANY(${proposalIds}::text[])`,
  );
}

const CONTEXT = 140;

/** The words on either side of each quote, by revision and quote. */
export function contextsOf(db: Db, pieces: EvidenceView[]): Promise<{ before: string; after: string }[]> {
  return select(
    db,
    sql`SELECT CASE WHEN at > 0 THEN right(left(r.text, at - 1), ${CONTEXT}::int) ELSE '' END AS before,
        CASE WHEN at > 0 THEN substr(r.text, at + length(quote), ${CONTEXT}::int) ELSE '' END AS after
      FROM unnest(${pieces.map(({ revisionId }) => revisionId)}::text[],
        ${pieces.map(({ quote }) => quote)}::text[]) WITH ORDINALITY AS piece (id, quote, place)
        LEFT JOIN revisions r USING (id), strpos(r.text, quote) at ORDER BY place`,
  );
}
