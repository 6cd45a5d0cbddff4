import { currentTexts, STAMP } from '@/lib/articles/revision-texts';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
import { findNamed } from '@/lib/entities/find-mentions';
import { type Classes, type Classifiable, classify } from './classify';
import type { Story } from './stories';
import { openingOf, type StoryFeatures, storyFeatures } from './story-features';

/** More than features and classes are read from. */
const OPENING = 6000;

/** Columns of `articles a`, `sources s` and `revisions r`. */
export const CLASSIFIABLE = sql`a.url, s.topic, r.title, left(r.text, ${OPENING}::int) AS text`;

/** Adds what clustering and the page need to know of each. */
export async function readReports<T extends Classifiable>(
  db: Db,
  rows: T[],
): Promise<(T & Classes & { features: StoryFeatures })[]> {
  const named = await findNamed(
    db,
    rows.flatMap(({ title, text }) => openingOf(title, text)),
  );
  return rows.map((row, index) => {
    const own = named.slice(2 * index, 2 * index + 2);
    return { ...row, ...classify(row, own.flat()), features: storyFeatures(row.title, row.text, own) };
  });
}

/** For articles that are already in a story, and whose text may have changed. They stay where they are. */
export async function readAgain(db: Db, articleIds: string[]): Promise<void> {
  const rows = await select<Classifiable & { id: string; stamp: string }>(
    db,
    sql`SELECT a.id, ${STAMP} AS stamp, s.kind = 'community' AS community, ${CLASSIFIABLE}
      FROM ${currentTexts(articleIds)} AND a.story_id IS NOT NULL`,
  );
  if (rows.length === 0) return;
  const read = (await readReports(db, rows)).map(({ id, stamp, features, section, form, onAi }) => ({
    id,
    stamp,
    features,
    section,
    form,
    ai: onAi,
  }));
  await execute(
    db,
    sql`UPDATE articles a SET story_features = now.features, section = now.section, form = now.form, on_ai = now.ai
      FROM jsonb_to_recordset(${JSON.stringify(read)}::jsonb) AS now (id text, stamp text, features jsonb, section text, form text, ai bool), revisions r
      WHERE a.id = now.id AND r.id = a.revision_id AND ${STAMP} = now.stamp`,
  );
}

export async function whyInSection(db: Db, { id, section }: Story): Promise<string> {
  if ((await db.story.findUnique({ where: { id } }))?.section) return 'a reviewer put it there';
  const rows = await select<Classifiable>(
    db,
    sql`SELECT s.kind = 'community' AS community, ${CLASSIFIABLE} FROM articles a JOIN sources s ON s.id = a.source_id JOIN revisions r ON r.id = a.revision_id
      WHERE a.story_id = ${id} AND a.section = ${section} ORDER BY s.weight DESC, a.ranked_at LIMIT 1`,
  );
  return rows[0] ? classify(rows[0]).why : 'no rule fits it';
}
