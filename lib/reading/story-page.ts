import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { namesWritten } from '@/lib/entities/entities';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { whyInSection } from '@/lib/headlines/read-reports';
import { summaryOfStory } from '@/lib/notes/kept-notes';
import { citationsOf } from '@/lib/writing/document';
import type { Mutes } from './mutes';
import { readStory } from './read-story';

/** A story's page without a person's marks: the same for all who have the same mutes. */
export const storyPage = untilNextEvent(async (db: Db, storyId: string, mutes: Mutes) => {
  const view = await readStory(db, storyId, mutes);
  const written = await summaryOfStory(db, view.story.id);
  const shownIds = idsOf(view.story.articles);
  const citesMuted = citationsOf(written).some(({ articleId }) => !shownIds.includes(articleId));
  const summary = citesMuted ? [] : written;
  const sentences = [...summary, ...view.whatHappened].map(({ text }) => text);
  return {
    ...view,
    story: citesMuted ? { ...view.story, note: null } : view.story,
    summary,
    names: await namesWritten(db, sentences),
    sectionReason: await whyInSection(db, view.story),
  };
});
