import type { Db } from '@/lib/db/client';
import { execute, select, sql, type Sql } from '@/lib/db/sql';
import type { PreparedPassage } from './prepare-passages';
import { updateTermStats, type CountedPassage } from './term-stats';

/** Bounds how long one transaction keeps the embedded store's readers waiting. */
const PASSAGES_PER_STEP = 240;

function deletePassages(tx: Db, where: Sql): Promise<CountedPassage[]> {
  return select(
    tx,
    sql`DELETE FROM passages WHERE ${where}
      RETURNING article_id AS "articleId", tsvector_to_array(terms) AS "distinct", term_count AS "termCount"`,
  );
}

/**
 * Makes these passages their articles' searchable text. The old ones go at once, and the new come a few at a time, so
 * call it, under the index lock, until it says that it is done.
 */
export async function indexPassages(tx: Db, wanted: readonly PreparedPassage[]): Promise<{ done: boolean }> {
  const revisions = new Map(wanted.map(({ articleId, revisionId }) => [articleId, revisionId]));
  const articleIds = [...revisions.keys()];
  const stored = new Set(
    (await select<{ id: string }>(tx, sql`SELECT id FROM passages WHERE article_id = ANY(${articleIds}::text[])`)).map(
      ({ id }) => id,
    ),
  );
  const missing = wanted.filter(({ id }) => !stored.delete(id));
  const added = missing.slice(0, PASSAGES_PER_STEP);
  const removed = stored.size > 0 ? await deletePassages(tx, sql`id = ANY(${[...stored]}::text[])`) : [];
  if (missing.length < wanted.length) {
    await execute(
      tx,
      sql`UPDATE passages SET revision_id = now.revision
        FROM unnest(${articleIds}::text[], ${[...revisions.values()]}::text[]) AS now (article, revision)
          WHERE article_id = now.article AND revision_id <> now.revision`,
    );
  }
  if (added.length > 0) {
    const packed = JSON.stringify(added, ['id', 'articleId', 'revisionId', 'text', 'vector', 'termCount']);
    await execute(
      tx,
      sql`INSERT INTO passages (id, article_id, revision_id, text, terms, term_count) SELECT *
        FROM json_to_recordset(${packed}::json)
          AS given (id text, "articleId" text, "revisionId" text, text text, vector tsvector, "termCount" int)`,
    );
  }
  await updateTermStats(tx, added, removed);
  return { done: added.length === missing.length };
}

/** Takes articles out of the index, with their vectors and their share of the term counts. Call it under the index lock. */
export async function removePassages(tx: Db, articleIds: string[]): Promise<void> {
  await updateTermStats(tx, [], await deletePassages(tx, sql`article_id = ANY(${articleIds}::text[])`));
}
