import { currentTexts, STAMP } from '@/lib/articles/revision-texts';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCE_OF_SOURCE } from '@/lib/db/visitors/audience';
import { type Classes, classesBy, tellingWords } from './classify';
import { areOnAi } from './on-ai';
import { type Classifiable, isPaper } from './section-features';
import SECTIONS from './section-weights.json';
import type { Story } from './stories';
import { type StoryFeatures, storyFeatures } from './story-features';

/** More than features and classes are read from. */
const OPENING = 6000;

/** Columns of `articles a`, `sources s` and `revisions r`. */
export const CLASSIFIABLE = sql`a.url, r.title, left(r.text, ${OPENING}::int) AS text,
  ${AUDIENCE_OF_SOURCE} AS audience`;

export type ReadableReport = Classifiable & { audience: Audience };

export type ReportTraits = Classes & { onAi: boolean; features: StoryFeatures };

/** Adds what clustering and the page need to know of each. */
export async function readReports<T extends ReadableReport>(db: Db, rows: T[]): Promise<(T & ReportTraits)[]> {
  const onAi = await areOnAi(db, rows);
  return rows.map((row, place) => ({
    ...row,
    ...classesBy(SECTIONS, row),
    onAi: onAi[place] ?? true,
    features: storyFeatures(row.title, row.text),
  }));
}

/** For articles that are already in a story, and whose text may have changed. They stay where they are. */
export async function readAgain(db: Db, articleIds: string[]): Promise<void> {
  const rows = await select<ReadableReport & { id: string; stamp: string }>(
    db,
    sql`SELECT a.id, ${STAMP} AS stamp, s.kind = 'community' AS community, ${CLASSIFIABLE}
      FROM ${currentTexts(articleIds)} AND a.story_id IS NOT NULL`,
  );
  if (rows.length === 0) return;
  const read = (await readReports(db, rows)).map(({ id, stamp, features, section, sectionChances, form, onAi }) => ({
    id,
    stamp,
    features,
    section,
    chances: sectionChances,
    form,
    ai: onAi,
  }));
  await execute(
    db,
    sql`UPDATE articles a SET story_features = now.features, section = now.section,
        section_chances = now.chances, form = now.form, on_ai = now.ai
      FROM jsonb_to_recordset(${JSON.stringify(read)}::jsonb) AS now (id text, stamp text, features jsonb,
        section text, chances jsonb, form text, ai bool), revisions r
      WHERE a.id = now.id AND r.id = a.revision_id AND ${STAMP} = now.stamp`,
  );
}

export async function whyInSection(db: Db, { id, section }: Story): Promise<string> {
  if ((await db.story.findUnique({ where: { id }, select: { section: true } }))?.section)
    return section === 'other' ? 'a reviewer gave it none' : 'a reviewer put it there';
  if (section === 'other') return 'its reports do not clearly belong to any';
  const rows = await select<Classifiable>(
    db,
    sql`SELECT s.kind = 'community' AS community, ${CLASSIFIABLE} FROM articles a JOIN sources s ON s.id = a.source_id
        JOIN revisions r ON r.id = a.revision_id
      WHERE a.story_id = ${id} AND a.section = ${section} ORDER BY s.weight DESC, a.ranked_at LIMIT 1`,
  );
  const [report] = rows;
  if (report && isPaper(report.url)) return 'it is a paper';
  const words = report ? tellingWords(SECTIONS, report, section) : [];
  return words.length > 0 ? `it says “${words.join('”, “')}”` : 'no other section fits it better';
}
