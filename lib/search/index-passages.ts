import { chunks, unique, uniqueBy } from '@/lib/collections';
import type { Db } from '@/lib/db/client';
import { execute, select, sql, type Sql } from '@/lib/db/sql';
import { termsOf } from '@/lib/grounding/terms';
import { sha256 } from '@/lib/ids';
import { toTsvector } from './lexemes';
import { splitPassages } from './split-passages';
import { updateTermStats, type CountedPassage } from './term-stats';

/** About 400,000 words. The rest of a longer text is kept and can be read, but is not searched. */
export const MAX_PASSAGES_PER_ARTICLE = 2000;
const ROWS_PER_INSERT = 200;

interface Indexable {
  id: string;
  articleId: string;
  title: string;
  text: string;
}

function passagesOf({ id: revisionId, articleId, title, text }: Indexable) {
  const titleTerms = termsOf(title);
  const texts = splitPassages(text).slice(0, MAX_PASSAGES_PER_ARTICLE);
  return (texts.length > 0 ? texts : [title]).map((passage) => {
    const terms = passage === title ? titleTerms : [...titleTerms, ...termsOf(passage)];
    const vector = toTsvector(terms);
    // Named by its content, so that a passage that an edit leaves alone keeps its vector.
    const id = `${articleId}-${sha256(vector + passage).slice(0, 10)}`;
    return { id, articleId, revisionId, text: passage, vector, termCount: terms.length, distinct: unique(terms) };
  });
}

function deletePassages(tx: Db, where: Sql): Promise<(CountedPassage & { articleId: string })[]> {
  return select(
    tx,
    sql`DELETE FROM passages WHERE ${where} RETURNING article_id AS "articleId", tsvector_to_array(terms) AS "distinct", term_count AS "termCount"`,
  );
}

/** Makes these revisions their articles' searchable text, and gives the articles whose passages changed. Call it under the index lock. */
export async function indexPassages(tx: Db, revisions: readonly Indexable[]): Promise<string[]> {
  const articleIds = revisions.map(({ articleId }) => articleId);
  const wanted = uniqueBy(revisions.flatMap(passagesOf), ({ id }) => id);
  const stored = new Set(
    (await select<{ id: string }>(tx, sql`SELECT id FROM passages WHERE article_id = ANY(${articleIds}::text[])`)).map(
      ({ id }) => id,
    ),
  );
  const added = wanted.filter(({ id }) => !stored.delete(id));
  const removed = stored.size > 0 ? await deletePassages(tx, sql`id = ANY(${[...stored]}::text[])`) : [];
  if (added.length < wanted.length) {
    await execute(
      tx,
      sql`UPDATE passages SET revision_id = now.revision FROM unnest(${articleIds}::text[], ${revisions.map(({ id }) => id)}::text[]) AS now (article, revision)
          WHERE article_id = now.article AND revision_id <> now.revision`,
    );
  }
  for (const rows of chunks(added, ROWS_PER_INSERT)) {
    const packed = JSON.stringify(rows, ['id', 'articleId', 'revisionId', 'text', 'vector', 'termCount']);
    await execute(
      tx,
      sql`INSERT INTO passages (id, article_id, revision_id, text, terms, term_count) SELECT * FROM json_to_recordset(${packed}::json)
          AS given (id text, "articleId" text, "revisionId" text, text text, vector tsvector, "termCount" int)`,
    );
  }
  await updateTermStats(tx, added, removed);
  return unique([...added, ...removed].map(({ articleId }) => articleId));
}

/** Takes an article out of the index, with its vectors and its share of the term counts. Call it under the index lock. */
export async function removePassages(tx: Db, articleId: string): Promise<void> {
  await updateTermStats(tx, [], await deletePassages(tx, sql`article_id = ${articleId}`));
}
