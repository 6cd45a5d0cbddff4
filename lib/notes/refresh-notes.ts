import { isDeepStrictEqual } from 'node:util';
import { uniqBy } from 'es-toolkit';
import { type ArticleSummary, isFlagged } from '@/lib/articles/article-summary';
import { type RevisionText, revisionTexts } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { fromNow, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Note } from '@/lib/db/generated/client';
import { either, withLease } from '@/lib/db/leases';
import { lock, lockShared } from '@/lib/db/locks';
import { type Audience, AUDIENCES } from '@/lib/db/visitors/audience';
import { requireBackgroundBudget } from '@/lib/guard/budget';
import type { GuardContext } from '@/lib/guard/guard';
import { newsFirst, onlyNews } from '@/lib/headlines/shelves';
import { describeStories, firstReports, rankedAt, type Story } from '@/lib/headlines/stories';
import { topStoriesOf } from '@/lib/headlines/top-stories';
import type { ModelContext } from '@/lib/models/tasks';
import { countPendingJobs, supersedeRetries } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import { citationsOf } from '@/lib/writing/document';
import { addsSomething } from './adds-something';
import { keepNote, statementsOfNote } from './kept-notes';
import { writeNote } from './write-note';

export const NOTED_STORIES = 30;
const NOTED_OF_WEEK = 10;
const REPORTS_READ = 4;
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

/** Its quotes still stand, and the reports have added nothing. */
async function stillServes(db: Db, { storyId, isPublic, revisionIds }: Note, now: RevisionText[]): Promise<boolean> {
  const quotes = citationsOf(await statementsOfNote(db, { storyId, isPublic })).flatMap(({ quote }) =>
    quote.split('\n'),
  );
  const words = now.map(({ title, text }) => `${title}\n${text}`).join('\n');
  const stands = quotes.length > 0 && quotes.every((quote) => words.includes(quote));
  return stands && !addsSomething(await revisionTexts(db, revisionIds), now);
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
  const own = key.isPublic ? notes.find(({ isPublic }) => isPublic) : notes[0];
  const isOfThese = (note?: Note): boolean => isDeepStrictEqual(note?.revisionIds, revisionIds);
  if (isOfThese(own)) return;
  const revisions = await revisionTexts(db, revisionIds);
  if (revisions.length === 0 || (own && (await stillServes(db, own, revisions)))) return;

  const forOthers = notes.find(isOfThese);
  if (!forOthers) await requireBackgroundBudget(context);
  const evidence = reports.flatMap((article) =>
    revisions
      .filter(({ id }) => id === article.revisionId)
      .map(({ id, text }) => ({ text, article, revisionId: id, date: article.publishedAt })),
  );
  const statements = forOthers
    ? await statementsOfNote(db, { ...key, isPublic: forOthers.isPublic })
    : await writeNote(context, evidence, signal);

  await transaction(async (tx) => {
    await lockShared(tx, 'ingest');
    await lock(tx, 'index');
    // A report may have been erased, or sanitized anew, while the model wrote.
    if (!isDeepStrictEqual(revisions, await revisionTexts(tx, revisionIds))) return;
    await keepNote(tx, key, revisionIds, statements);
    context.events.record(tx, [{ kind: 'story_changed', subjectId: story.id }]);
  });
}

/** The front page's news, then the week's biggest for the briefing, and guides and opinion last. */
async function storiesWanted(db: Db): Promise<Story[]> {
  const ranked = await rankedAt(db, new Date());
  const today = await describeStories(db, newsFirst(ranked).slice(0, NOTED_STORIES));
  const newsCount = onlyNews(ranked).length;
  const week = await topStoriesOf(db, {}, NOTED_OF_WEEK);
  return uniqBy([...today.slice(0, newsCount), ...week, ...today], ({ id }) => id);
}

/** Visitors' and members' stories in turns, so that both get their best first. Where both see the same reports, one note serves. */
async function storiesToNote({ db, visitorsDb, settings }: Context): Promise<{ story: Story; audience: Audience }[]> {
  const wanted = [];
  for (const audience of settings.BROADSHEET_PRIVATE ? (['members'] as const) : AUDIENCES) {
    const stories = await storiesWanted(audience === 'visitors' ? visitorsDb : db);
    wanted.push(...stories.map((story, place) => ({ story, audience, place })));
  }
  return wanted.sort((a, b) => a.place - b.place);
}

/** Writes a summary for each top story whose reports have added something since its last one. */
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
