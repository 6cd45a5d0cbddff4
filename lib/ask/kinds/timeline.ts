import { oneEach, worthTelling } from '../choose-stories';
import { findStories } from '../find-stories';
import { fromStories } from '../story-lines';
import type { Answerer } from './answerer';

const LINES = 10;

/** Dated events in order, one for each story. */
export const answerTimeline: Answerer = async (context, plan, scope) => {
  const { stories, nearest } = await findStories(context, plan, scope);
  const events = stories.filter(({ isAboutIt }, place) => isAboutIt || place === 0);
  const chosen = oneEach(worthTelling(events, 0.42), plan.subject).slice(0, LINES);
  return fromStories(
    context.db,
    chosen.sort((a, b) => a.story.lead.rankedAt.getTime() - b.story.lead.rankedAt.getTime()),
    nearest,
    { dated: true },
  );
};
