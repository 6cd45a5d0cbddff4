import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql, type Sql } from '@/lib/db/sql';
import type { SanitizedText } from '@/lib/trust/sanitize-content';

export interface RevisionText {
  id: string;
  articleId: string;
  title: SanitizedText;
  text: SanitizedText;
}

/** In the order of their ids. */
export function revisionTexts(db: Db, ids: readonly string[]): Promise<RevisionText[]> {
  return select(
    db,
    sql`SELECT id, article_id AS "articleId", title, text FROM revisions WHERE id = ANY(${ids}::text[]) ORDER BY id`,
  );
}

/** Those of the ids that this `db` has: they are not erased and, for a visitor's, not closed. */
export async function storedRevisions(db: Db, ids: readonly string[]): Promise<Set<string>> {
  return new Set(idsOf(await db.revision.findMany({ where: { id: { in: [...new Set(ids)] } }, select: { id: true } })));
}

/** Of `revisions r`. It tells whether a text was erased or sanitized anew since it was read, without reading it again. */
export const STAMP = sql`r.id || md5(r.title || r.text)`;

/** `articles a` with their current `revisions r`, less catalogues, which are no story and are not searched. */
export const currentTexts = (articleIds: readonly string[]): Sql =>
  sql`articles a JOIN revisions r ON r.id = a.revision_id JOIN sources s ON s.id = a.source_id
    WHERE a.id = ANY(${articleIds}::text[]) AND s.format <> 'catalogue'`;

/** Those whose text is still as it was when they were read. */
export async function unchanged<T extends { articleId: string; stamp: string }>(
  tx: Db,
  read: readonly T[],
): Promise<T[]> {
  const articleIds = read.map(({ articleId }) => articleId);
  const now = await select<{ stamp: string }>(tx, sql`SELECT ${STAMP} AS stamp FROM ${currentTexts(articleIds)}`);
  const stamps = new Set(now.map(({ stamp }) => stamp));
  return read.filter(({ stamp }) => stamps.has(stamp));
}
