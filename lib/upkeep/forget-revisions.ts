import { dropEvidence } from '@/lib/capabilities/drop-evidence';
import type { Db } from '@/lib/db/client';

/** Deletes revisions, and every word that was quoted or written from them. */
export async function forgetRevisions(tx: Db, revisionIds: string[]): Promise<void> {
  const citing = { citations: { some: { revisionId: { in: revisionIds } } } };
  const answers = await tx.answer.findMany({ where: { sentences: { some: citing } }, select: { id: true } });
  await tx.answerSentence.deleteMany({ where: citing });
  await tx.answer.deleteMany({ where: { id: { in: answers.map(({ id }) => id) }, sentences: { none: {} } } });
  await tx.note.deleteMany({ where: { revisionIds: { hasSome: revisionIds } } });
  await dropEvidence(tx, { revisionId: { in: revisionIds } });
  await tx.revision.deleteMany({ where: { id: { in: revisionIds } } });
}
