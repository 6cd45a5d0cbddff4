import { setImmediate as letOthersRun } from 'node:timers/promises';
import { chunk, uniq } from 'es-toolkit';
import type { RevisionText } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { learnModel } from '@/lib/entities/learn-name';
import { UNREAD } from '@/lib/sources/parse/catalogue/catalogue-text';
import { linesOf, readLine } from './catalogue-lines';
import type { Fact } from './fields';
import { lockRevision, observe } from './propose';

/** Few enough that no reader waits long behind a batch on the embedded store. */
const LINES_IN_A_BATCH = 150;
const UNREAD_NAMED = 20;

const identityOf = ({ model, field, qualifier, value }: Fact): string =>
  JSON.stringify([model, field, qualifier, value]);

/** The lines that the last whole reading did not have, and the values of those that it alone had. */
async function changesIn(
  db: Db,
  { id, articleId, text }: RevisionText,
): Promise<{ added: string[]; known: Set<string> }> {
  const last = await db.revision.findFirst({
    where: { articleId, id: { not: id }, linesLeft: 0 },
    orderBy: { number: 'desc' },
    select: { text: true },
  });
  const before = new Set(linesOf(last?.text ?? ''));
  const added = linesOf(text).filter((line) => !before.delete(line));
  return { added, known: new Set([...before].flatMap((line) => readLine(line).facts.map(identityOf))) };
}

/** Learns a catalogue's names, and proposes each value that its last reading did not have. After a crash it goes on where it stopped. */
export async function proposeFromCatalogue(
  { db, transaction, queue }: Context,
  revision: RevisionText,
  signal?: AbortSignal,
): Promise<void> {
  const where = { id: revision.id };
  const { added, known } = await changesIn(db, revision);
  const stopped = await db.revision.findUnique({ where, select: { linesLeft: true } });
  const waiting = added.slice(-(stopped?.linesLeft || added.length));
  let linesLeft = waiting.length;
  for (const batch of waiting.length > 0 ? chunk(waiting, LINES_IN_A_BATCH) : [[]]) {
    signal?.throwIfAborted();
    linesLeft -= batch.length;
    const lines = batch.map(readLine);
    const isStanding = await transaction(async (tx) => {
      const origin = await lockRevision(tx, revision);
      if (!origin) return false;
      const entityIds: string[] = [];
      for (const { name } of lines)
        if (name) entityIds.push(...(await learnModel(tx, name, 'catalogue', origin.audience)));
      await observe(
        tx,
        origin,
        lines.flatMap(({ facts }) => facts).filter((fact) => !known.has(identityOf(fact))),
      );
      if (entityIds.length > 0) await queue.send(tx, 'mentions', [{ entityIds: uniq(entityIds) }]);
      await tx.revision.updateMany({ where, data: { linesLeft } });
      return true;
    });
    if (!isStanding) return;
    await letOthersRun();
  }
}

export interface CatalogueProgress {
  lines: number;
  linesLeft: number;
  unreadCount: number;
  /** The first few. */
  unread: string[];
}

/** Null before its first reading. */
export async function catalogueProgress(db: Db, sourceId: string): Promise<CatalogueProgress | null> {
  const article = await db.article.findFirst({
    where: { sourceId },
    orderBy: { id: 'desc' },
    select: { revisionId: true },
  });
  const revision =
    article &&
    (await db.revision.findUnique({ where: { id: article.revisionId }, select: { text: true, linesLeft: true } }));
  if (!revision) return null;
  const lines = linesOf(revision.text);
  const linesLeft = revision.linesLeft ?? lines.length;
  const unread = lines.filter((line) => (linesLeft > 0 ? line.startsWith(UNREAD) : readLine(line).isUnread));
  return {
    lines: lines.length,
    linesLeft,
    unreadCount: unread.length,
    unread: unread.slice(0, UNREAD_NAMED).map((line) => line.replace(UNREAD, '')),
  };
}
