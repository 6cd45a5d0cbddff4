import { isDeepStrictEqual } from 'node:util';
import { type RevisionText, revisionTexts } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { fromNow, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Note } from '@/lib/db/generated/client';
import { either, withLease } from '@/lib/db/leases';
import { lock, lockShared } from '@/lib/db/locks';
import { requireBackgroundBudget } from '@/lib/guard/budget';
import type { GuardContext } from '@/lib/guard/guard';
import type { ModelContext } from '@/lib/models/tasks';
import { countPendingJobs } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import { citationsOf } from '@/lib/writing/document';
import { addsSomething } from './adds-something';
import { keepNote, statementsOfNote } from './kept-notes';
import { type NoteSubject, subjectsToNote } from './note-subjects';
import { writeNote } from './write-note';

/** After this many failures the model is taken to be down. One story that it chokes on holds up no other. */
const FAILURES_PER_ROUND = 3;

export async function queueNotes({ db, queue, settings }: Context): Promise<void> {
  if (settings.BROADSHEET_CHAT_MODEL) await queue.send(db, 'notes', [{}], { once: true });
}

/** Its quotes still stand, and the reports have added nothing. */
async function stillServes(
  db: Db,
  { storyId, isPublic, ofThread, revisionIds }: Note,
  now: RevisionText[],
): Promise<boolean> {
  const quotes = citationsOf(await statementsOfNote(db, { storyId, isPublic, ofThread })).flatMap(({ quote }) =>
    quote.split('\n'),
  );
  const words = now.map(({ title, text }) => `${title}\n${text}`).join('\n');
  const stands = quotes.length > 0 && quotes.every((quote) => words.includes(quote));
  return stands && !addsSomething(await revisionTexts(db, revisionIds), now);
}

async function refreshNote(
  context: GuardContext & ModelContext,
  { key, reports }: NoteSubject,
  signal?: AbortSignal,
): Promise<void> {
  const { db, transaction } = context;
  const revisionIds = reports.map(({ revisionId }) => revisionId);
  const { storyId, ofThread } = key;
  const notes = await db.note.findMany({ where: { storyId, ofThread }, orderBy: { isPublic: 'asc' } });
  const own = key.isPublic ? notes.find(({ isPublic }) => isPublic) : notes[0];
  const isOfThese = (note?: Note): boolean => isDeepStrictEqual(note?.revisionIds, revisionIds);
  if (isOfThese(own)) return;
  const revisions = await revisionTexts(db, revisionIds);
  if (revisions.length === 0) return;
  // A thread's reports change only when one of its stories does, and that is always worth telling.
  if (own && !ofThread && (await stillServes(db, own, revisions))) return;

  const forOthers = notes.find(isOfThese);
  if (!forOthers) await requireBackgroundBudget(context);
  const evidence = reports.flatMap((article) =>
    revisions
      .filter(({ id }) => id === article.revisionId)
      .map(({ id, text }) => ({ text, article, revisionId: id, date: article.publishedAt })),
  );
  const statements = forOthers
    ? await statementsOfNote(db, { ...key, isPublic: forOthers.isPublic })
    : await writeNote(context, ofThread ? 'thread' : 'story', evidence, signal);

  await transaction(async (tx) => {
    await lockShared(tx, 'ingest');
    await lock(tx, 'index');
    // A report may have been erased, or sanitized anew, while the model wrote.
    if (!isDeepStrictEqual(revisions, await revisionTexts(tx, revisionIds))) return;
    await keepNote(tx, key, revisionIds, statements);
    context.events.record(tx, [{ kind: 'story_changed', subjectId: storyId }]);
  });
}

/** Writes a summary for each top story and live thread whose reports have added something since its last one. */
export function refreshNotes(context: GuardContext & ModelContext, stop?: AbortSignal): Promise<void> {
  const { db, guard, queue } = context;
  return withLease(context, ['notes'], async (held, lost) => {
    const signal = either(lost, stop);
    await queue.supersedeRetries(db, 'notes');
    if (!guard.chatModel) return;
    // While articles pour in, the top stories change by the second, and each change would cost a call.
    if ((await countPendingJobs(db, ['stories'])) > 0)
      throw new BroadsheetError('unavailable', 'Stories are still forming.', { retryAt: fromNow(SECOND) });

    await context.models.prepare('entailment');
    const failures: unknown[] = [];
    for (const subject of await subjectsToNote(context)) {
      await refreshNote(held, subject, signal).catch((error: unknown) => failures.push(error));
      if (failures.length === FAILURES_PER_ROUND || signal.aborted) break;
    }
    if (failures.length > 0) throw failures[0];
  });
}

export const NOTES_JOB: JobHandler<'notes', GuardContext & ModelContext> = {
  concurrency: 1,
  run: (context, _, signal) => refreshNotes(context, signal),
};
