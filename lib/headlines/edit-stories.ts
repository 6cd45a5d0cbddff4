import { uniq, uniqBy } from 'es-toolkit';
import type { SignedInReviewer } from '@/lib/auth/viewer';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import { HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { termsOf } from '@/lib/text/terms';
import { asStoryWriter } from './join-stories';
import { mergeInto } from './merge-stories';
import { splitMarks } from './move-marks';
import { FRONT_PAGE_HOURS } from './rank';
import type { NewsSection } from './sections';
import { getStory, type Story } from './stories';

const CANDIDATES_SHOWN = 12;

export function editing<T>(context: Context, work: (tx: Db) => Promise<T>): Promise<T> {
  return asStoryWriter(context, ({ transaction }) => transaction(work));
}

/** Moves every report of one story into another, whose id it gives. The old id goes on leading there. */
export function mergeStories(
  context: Context,
  _reviewer: SignedInReviewer,
  fromId: string,
  intoId: string,
): Promise<string> {
  return editing(context, async (tx) => {
    const from = (await getStory(tx, fromId)).id;
    const into = (await getStory(tx, intoId)).id;
    if (from === into) throw new BroadsheetError('conflict', 'Those are already one story.');

    await mergeInto(tx, context, from, into);
    await tx.story.update({ where: { id: into }, data: { isSettled: true } });
    return into;
  });
}

/** Makes a new story of some of a story's reports, and gives its id. */
export function splitStory(
  context: Context,
  _reviewer: SignedInReviewer,
  storyId: string,
  articleIds: string[],
): Promise<string> {
  return editing(context, async (tx) => {
    const { lead } = await getStory(tx, storyId);
    const { id } = await tx.story.create({ data: { id: newId(), isSettled: true } });
    const { count } = await tx.article.updateMany({
      where: { storyId, id: { in: articleIds } },
      data: { storyId: id },
    });
    if (count === 0 || (await tx.article.count({ where: { storyId } })) === 0) {
      throw new BroadsheetError('invalid_input', 'Tick some of the reports, and leave at least one.');
    }
    await tx.story.update({ where: { id: storyId }, data: { isSettled: true } });
    await tx.note.deleteMany({ where: { storyId } });
    await splitMarks(tx, storyId, id, lead.id);
    context.events.record(tx, [{ kind: 'story_formed', subjectId: id, otherId: articleIds[0] ?? '' }]);
    return id;
  });
}

/** The stories of the days around this one whose headlines share the most words with its own. */
export async function mergeCandidates(db: Db, story: Story): Promise<{ id: string; title: string }[]> {
  const [gte, lte] = [-1, 1].map((side) => shift(story.at, side * FRONT_PAGE_HOURS * HOUR));
  const nearby = await db.article.findMany({
    where: { rankedAt: { gte, lte }, storyId: { not: story.id } },
    select: { storyId: true, title: true },
  });
  const own = new Set(story.articles.flatMap(({ title }) => termsOf(title)));
  const scored = nearby.map(({ storyId, title }) => ({
    id: storyId ?? '',
    title,
    shared: uniq(termsOf(title)).filter((term) => own.has(term)).length,
  }));
  return uniqBy(
    scored.sort((a, b) => b.shared - a.shared),
    ({ id }) => id,
  ).slice(0, CANDIDATES_SHOWN);
}

export function setSection(
  context: Context,
  _reviewer: SignedInReviewer,
  storyId: string,
  section: NewsSection,
): Promise<void> {
  return editing(context, async (tx) => {
    const { id } = await getStory(tx, storyId);
    await tx.story.update({ where: { id }, data: { section, isSettled: true } });
    context.events.record(tx, [{ kind: 'story_changed', subjectId: id }]);
  });
}
