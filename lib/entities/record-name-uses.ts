import { uniq } from 'es-toolkit';
import { SHOWN_PUBLISHER } from '@/lib/articles/named-publisher';
import { currentTexts, STAMP, unchanged } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import { lock } from '@/lib/db/locks';
import { execute, select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCE_OF_SOURCE } from '@/lib/db/visitors/audience';
import { nameUsesIn, TEXT_READ_FOR_NAMES } from './name-uses';

interface Read {
  articleId: string;
  title: string;
  text: string;
  publisher: string;
  stamp: string;
  audience: Audience;
}

/** Stores what these articles capitalise. Gives the keys that each audience has new evidence on. */
export async function recordNameUses(
  { db, transaction }: Context,
  articleIds: readonly string[],
): Promise<Record<Audience, string[]>> {
  const articles = await select<Read>(
    db,
    sql`SELECT a.id AS "articleId", r.title, left(r.text, ${TEXT_READ_FOR_NAMES}::int) AS text, ${STAMP} AS stamp,
        (SELECT ${SHOWN_PUBLISHER} FROM publishers p WHERE p.id = s.publisher_id) AS publisher,
        ${AUDIENCE_OF_SOURCE} AS audience
      FROM ${currentTexts(articleIds)}`,
  );
  const read = articles.map((article) => ({ ...article, uses: nameUsesIn(article) }));
  await transaction(async (tx) => {
    await lock(tx, 'proposals');
    const kept = await unchanged(tx, read);
    const rows = kept.flatMap(({ articleId, uses }) => uses.map((use) => ({ ...use, articleId })));
    await tx.nameUse.deleteMany({ where: { articleId: { in: kept.map(({ articleId }) => articleId) } } });
    await execute(
      tx,
      sql`INSERT INTO name_uses (key, article_id, written, is_inside, ends_phrase)
        SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json)
          AS found (key text, "articleId" text, written text, "isInside" bool, "endsPhrase" bool)`,
    );
  });
  const keysOf = (some: typeof read): string[] => uniq(some.flatMap(({ uses }) => uses.map(({ key }) => key))).sort();
  return { visitors: keysOf(read.filter(({ audience }) => audience === 'visitors')), members: keysOf(read) };
}
