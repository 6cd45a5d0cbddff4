import type { Db } from '@/lib/db/client';
import { namesWritten } from '@/lib/entities/entities';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { whyInSection } from '@/lib/headlines/read-reports';
import { summaryOfStory } from '@/lib/notes/kept-notes';
import type { Mutes } from './mutes';
import { readStory } from './read-story';

/** A story's page without a person's marks: the same for all who have the same mutes. */
export const storyPage = untilNextEvent(async (db: Db, storyId: string, mutes: Mutes) => {
  const view = await readStory(db, storyId, mutes);
  const summary = view.story.note ? await summaryOfStory(db, view.story.id) : [];
  const sentences = [...summary, ...view.whatHappened].map(({ text }) => text);
  return {
    ...view,
    summary,
    names: await namesWritten(db, sentences),
    sectionReason: await whyInSection(db, view.story),
  };
});
