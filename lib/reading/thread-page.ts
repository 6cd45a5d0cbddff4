import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { namesWritten } from '@/lib/entities/entities';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { describeStories, type Ranked, type Story } from '@/lib/headlines/stories';
import { openingsOf, tellStory } from '@/lib/headlines/tell-story';
import { getThread, landmarksOf, storiesOfThread } from '@/lib/headlines/threads';
import { summaryOfThread } from '@/lib/notes/kept-notes';
import { citationsOf } from '@/lib/writing/document';
import { type Mutes, rankUnmuted } from './mutes';

const STORIES_QUOTED = 4;

export interface PlaceInThread {
  /** Counted from 1, among the stories that the reader has not muted. */
  place: number;
  count: number;
  before: Story | null;
  after: Story | null;
}

/** In the order given. */
async function withoutMuted(db: Db, stories: Ranked[], mutes: Mutes): Promise<Ranked[]> {
  const reports = stories.flatMap((story) => story.reports);
  const unmuted = new Map((await rankUnmuted(db, reports, null, mutes)).map((story) => [story.id, story]));
  return stories.flatMap(({ id }) => unmuted.get(id) ?? []);
}

/** Null for a story that stands alone. */
export async function placeInThread(db: Db, { id, threadId }: Story, mutes: Mutes): Promise<PlaceInThread | null> {
  const all = await storiesOfThread(db, threadId);
  const index = idsOf(all).indexOf(id);
  if (all.length < 2 || index < 0) return null;
  const earlier = await withoutMuted(db, all.slice(0, index), mutes);
  const later = await withoutMuted(db, all.slice(index + 1), mutes);
  const [before = null] = await describeStories(db, earlier.slice(-1));
  const [after = null] = await describeStories(db, later.slice(0, 1));
  return { place: earlier.length + 1, count: earlier.length + 1 + later.length, before, after };
}

/** A thread's page without what is new to one person. A thread that is all muted is shown whole: the reader asked for it. */
export const threadPage = untilNextEvent(async (db: Db, givenId: string, mutes: Mutes) => {
  const { id, stories: all } = await getThread(db, givenId);
  const unmuted = await withoutMuted(db, all, mutes);
  const stories = await describeStories(db, unmuted.length > 0 ? unmuted : all);
  const shownIds = idsOf(stories.flatMap(({ articles }) => articles));
  const written = await summaryOfThread(db, all[0]?.id ?? id);
  // It may cite a muted report, or a story that has been taken out since.
  const summary = citationsOf(written).every(({ articleId }) => shownIds.includes(articleId)) ? written : [];
  const openings = await openingsOf(db, landmarksOf(stories, STORIES_QUOTED));
  const quotes = openings.flatMap((own) => tellStory(own, 1));
  const sentences = [...summary, ...quotes].map(({ text }) => text);
  return { id, stories, summary, quotes, names: await namesWritten(db, sentences), muted: all.length - stories.length };
});
