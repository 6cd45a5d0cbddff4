import { unguessable } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Statement } from '@/lib/writing/document';
import { loadStatements, storeStatements, withRole } from '@/lib/writing/stored-statements';

export interface NoteKey {
  storyId: string;
  isPublic: boolean;
  /** It is of the whole thread that this story begins. */
  ofThread: boolean;
}

/** With no statements, it only records that these revisions gave none, so that the model is not asked again. */
export async function keepNote(tx: Db, key: NoteKey, revisionIds: string[], statements: Statement[]): Promise<void> {
  await tx.note.deleteMany({ where: key });
  const text = statements.map((statement) => statement.text).join(' ') || null;
  await tx.note.create({ data: { ...key, revisionIds, text } });
  if (!text) return;
  const id = unguessable(16);
  const context = { kind: 'overview', period: null, widened: false };
  await tx.answer.createMany({
    data: { id, ...key, question: 'What happened?', status: 'answered', mode: 'written', withheld: 0, context },
  });
  await storeStatements(tx, id, { statement: statements });
}

/** A note's sentences with their citations. One that an earlier release wrote has none. */
export async function statementsOfNote(db: Db, key: NoteKey): Promise<Statement[]> {
  const kept = await db.answer.findFirst({ where: key, select: { id: true } });
  return kept ? withRole(await loadStatements(db, [kept.id]), 'statement') : [];
}

/** Of the note that this `db` reads: the members' own, if there is one. */
async function summaryOf(db: Db, where: Omit<NoteKey, 'isPublic'>): Promise<Statement[]> {
  const select = { storyId: true, isPublic: true, ofThread: true };
  const key = await db.note.findFirst({ where, select, orderBy: { isPublic: 'asc' } });
  return key ? statementsOfNote(db, key) : [];
}

export const summaryOfStory = (db: Db, storyId: string): Promise<Statement[]> =>
  summaryOf(db, { storyId, ofThread: false });

export const summaryOfThread = (db: Db, firstStoryId: string): Promise<Statement[]> =>
  summaryOf(db, { storyId: firstStoryId, ofThread: true });
