import { isDeepStrictEqual } from 'node:util';
import { type ArticleSummary, isFlagged } from '@/lib/articles/article-summary';
import { revisionTexts } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { fromNow, SECOND } from '@/lib/core/time';
import type { Note } from '@/lib/db/generated/client';
import { either, withLease } from '@/lib/db/leases';
import { lock } from '@/lib/db/locks';
import { type Audience, AUDIENCES } from '@/lib/db/visitors/audience';
import { requireBackgroundBudget } from '@/lib/guard/budget';
import type { GuardContext } from '@/lib/guard/guard';
import { describeStories, firstReports, rankedAt, type Story } from '@/lib/headlines/stories';
import type { ModelContext } from '@/lib/models/tasks';
import { countPendingJobs, supersedeRetries } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import { writeNote } from './write-note';

export const NOTED_STORIES = 30;
const REPORTS_READ = 3;
/** After this many failures the model is taken to be down. One story that it chokes on holds up no other. */
const FAILURES_PER_ROUND = 3;

export async function queueNotes({ db, queue, settings }: Context): Promise<void> {
  if (settings.BROADSHEET_CHAT_MODEL) await queue.send(db, 'notes', [{}], { once: true });
}

/** A flagged report or a community post that joins a story does not get to speak for it. */
function reportsToRead(story: Story): ArticleSummary[] {
  return firstReports(story)
    .filter((report) => report.id === story.lead.id || !(report.community || isFlagged(report)))
    .slice(0, REPORTS_READ);
}

async function refreshNote(
  context: GuardContext & ModelContext,
  story: Story,
  audience: Audience,
  signal?: AbortSignal,
): Promise<void> {
  const { db, transaction } = context;
  // The news of a watched page is its change, which its opening does not tell.
  if (story.lead.watched) return;
  const reports = reportsToRead(story);
  const revisionIds = reports.map(({ revisionId }) => revisionId);
  const key = { storyId: story.id, isPublic: audience === 'visitors' };
  const notes = await db.note.findMany({ where: { storyId: story.id }, orderBy: { isPublic: 'asc' } });
  const isCurrent = (note?: Note): boolean => isDeepStrictEqual(note?.revisionIds, revisionIds);
  if (isCurrent(key.isPublic ? notes.find(({ isPublic }) => isPublic) : notes[0])) return;
  const forOthers = notes.find(isCurrent);

  if (!forOthers) await requireBackgroundBudget(context);
  const revisions = await revisionTexts(db, revisionIds);
  const read = reports.flatMap(({ revisionId, publisher, publishedAt: date }) =>
    revisions.filter(({ id }) => id === revisionId).map((revision) => ({ ...revision, publisher, date })),
  );
  if (read.length === 0) return;
  const note = { revisionIds, text: forOthers ? forOthers.text : await writeNote(context, read, signal) };

  await transaction(async (tx) => {
    await lock(tx, 'index');
    // A report may have been erased, or sanitized anew, while the model wrote.
    if (!isDeepStrictEqual(revisions, await revisionTexts(tx, revisionIds))) return;
    await tx.note.upsert({ where: { storyId_isPublic: key }, create: { ...key, ...note }, update: note });
    context.events.record(tx, [{ kind: 'story_changed', subjectId: story.id }]);
  });
}

/** The top stories as visitors see them, and then as members do. Where both see the same reports, one note serves. */
async function storiesToNote({ db, visitorsDb, settings }: Context): Promise<{ story: Story; audience: Audience }[]> {
  const wanted = [];
  for (const audience of settings.BROADSHEET_PRIVATE ? (['members'] as const) : AUDIENCES) {
    const theirs = audience === 'visitors' ? visitorsDb : db;
    const top = await describeStories(theirs, (await rankedAt(theirs, new Date())).slice(0, NOTED_STORIES));
    wanted.push(...top.map((story) => ({ story, audience })));
  }
  return wanted;
}

/** Writes a note for each top story whose reports have changed since its last one. */
export function refreshNotes(context: GuardContext & ModelContext, stop?: AbortSignal): Promise<void> {
  const { db, guard } = context;
  return withLease(context, ['notes'], async (held, lost) => {
    const signal = either(lost, stop);
    await supersedeRetries(db, 'notes');
    if (!guard.chatModel) return;
    // While articles pour in, the top stories change by the second, and each change would cost a call.
    if ((await countPendingJobs(db, ['stories'])) > 0)
      throw new BroadsheetError('unavailable', 'Stories are still forming.', { retryAt: fromNow(SECOND) });

    await context.models.prepare('entailment');
    const failures: unknown[] = [];
    for (const { story, audience } of await storiesToNote(context)) {
      await refreshNote(held, story, audience, signal).catch((error: unknown) => failures.push(error));
      if (failures.length === FAILURES_PER_ROUND || signal.aborted) break;
    }
    if (failures.length > 0) throw failures[0];
  });
}

export const NOTES_JOB: JobHandler<'notes', GuardContext & ModelContext> = {
  concurrency: 1,
  run: (context, _, signal) => refreshNotes(context, signal),
};
