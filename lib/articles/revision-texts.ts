import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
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
