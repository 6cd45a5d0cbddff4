import { setImmediate as letOthersRun } from 'node:timers/promises';
import { chunk, uniq } from 'es-toolkit';
import type { RevisionText } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { learnModel } from '@/lib/entities/learn-name';
import { isDatedLine, isUnreadLine, linesOf, withoutUnreadMark } from '@/lib/sources/parse/catalogue/line-format';
import { readLine } from './catalogue-lines';
import type { Fact } from './fields';
import { lockRevision, type Observation, observe } from './propose';
import { slotOf } from './slots';

/** Few enough that no reader waits long behind a batch on the embedded store. */
const LINES_IN_A_BATCH = 150;
const UNREAD_NAMED = 20;

const identityOf = ({ model, field, qualifier, value }: Fact): string =>
  JSON.stringify([model, field, qualifier, value]);

const slotOfModel = (fact: Fact): string => `${fact.model} ${slotOf(fact)}`;

/** The lines that the last whole reading did not have, and the values of those that it alone had. */
async function changesIn(db: Db, { id, articleId, text }: RevisionText): Promise<{ added: string[]; gone: Fact[] }> {
  const last = await db.revision.findFirst({
    where: { articleId, id: { not: id }, linesLeft: 0 },
    orderBy: { number: 'desc' },
    select: { text: true },
  });
  const before = new Set(linesOf(last?.text ?? ''));
  const added = linesOf(text).filter((line) => !before.delete(line));
  return { added, gone: [...before].flatMap((line) => readLine(line).facts) };
}

/**
 * Gives the new values among some, each dated by when it changed. One that replaced another changed since the last
 * reading. For any other we have only the date that the catalogue gives to its model.
 */
function datedChanges(text: string, gone: Fact[]): (facts: Fact[]) => Observation[] {
  const known = new Set(gone.map(identityOf));
  const replaced = new Set(gone.map(slotOfModel));
  const dated = linesOf(text).filter(isDatedLine).map(readLine);
  const updates = new Map(dated.map(({ name, updatedAt }) => [name?.name, updatedAt]));
  return (facts) =>
    facts
      .filter((fact) => !known.has(identityOf(fact)))
      .map((fact) => ({ ...fact, statedAt: replaced.has(slotOfModel(fact)) ? undefined : updates.get(fact.model) }));
}

/** Learns a catalogue's names, and proposes each value that its last reading did not have. After a crash it goes on where it stopped. */
export async function proposeFromCatalogue(
  { db, transaction, queue }: Context,
  revision: RevisionText,
  signal?: AbortSignal,
): Promise<void> {
  const where = { id: revision.id };
  const { added, gone } = await changesIn(db, revision);
  const newAmong = datedChanges(revision.text, gone);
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
      await observe(tx, origin, newAmong(lines.flatMap(({ facts }) => facts)));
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
  const unread = lines.filter((line) => (linesLeft > 0 ? isUnreadLine(line) : readLine(line).isUnread));
  return {
    lines: lines.length,
    linesLeft,
    unreadCount: unread.length,
    unread: unread.slice(0, UNREAD_NAMED).map(withoutUnreadMark),
  };
}
