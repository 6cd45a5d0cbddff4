import type { Db } from '@/lib/db/client';
import { select, sql, type Sql } from '@/lib/db/sql';

/** Ids and codes only, so that erasure has nothing to find here. */
export type NewEvent =
  /** An article, and the revision of it that can now be found. */
  | { kind: 'article_indexed'; subjectId: string; otherId: string; code: 'text' | 'edit' }
  /** An article, and its new revision. `news` is a change to a watched page's words. */
  | { kind: 'article_revised'; subjectId: string; otherId: string; code: 'text' | 'edit' | 'news' }
  | { kind: 'article_erased' | 'article_rederived'; subjectId: string }
  /** Something else that pages show, such as an article's byline, a story's note or a source's settings. */
  | { kind: 'article_changed' | 'story_changed' | 'source_changed' | 'entity_changed'; subjectId: string }
  /** A story, and the article that began or joined it. */
  | { kind: 'story_formed' | 'story_joined'; subjectId: string; otherId: string }
  /** A story, and the one that it is now part of. */
  | { kind: 'story_merged'; subjectId: string; otherId: string }
  /** A story that a reviewer moved, and one of the thread that it entered. */
  | { kind: 'story_threaded'; subjectId: string; otherId: string }
  /** A proposal, its decision, and the verdict. */
  | { kind: 'fact_decided'; subjectId: string; otherId: string; code: string };

export type EventKind = NewEvent['kind'];

/** A consumer's place in the log: the id of the last event that it has dealt with. */
export type Cursor = number;

export async function endOfLog(db: Db): Promise<Cursor> {
  const [row] = await select<{ id: number | null }>(db, sql`SELECT max(id) AS id FROM events`);
  return row?.id ?? 0;
}

/** A query for what the events of one kind after a cursor are about. */
export function subjectsAfter(cursor: Cursor, kind: EventKind, code?: string): Sql {
  return sql`SELECT subject_id FROM events WHERE id > ${cursor} AND kind = ${kind}
      AND ${code ? sql`code = ${code}` : sql`true`}`;
}
