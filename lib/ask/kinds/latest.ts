import { DAY, shift } from '@/lib/core/time';
import type { Story } from '@/lib/headlines/stories';
import { closeToBest, oneEach, worthOf } from '../choose-stories';
import { findStories, type FoundStory } from '../find-stories';
import { fromStories } from '../story-lines';
import type { Answerer } from './answerer';

const LINES = 6;

/** Where a story has run for more than a day, its last publisher has the latest. */
function asItStands({ story }: FoundStory): { story: Story } {
  const last = story.articles.findLast(({ community }) => !community);
  return {
    story:
      last && last.rankedAt > shift(story.lead.rankedAt, DAY) ? { ...story, lead: last, title: last.title } : story,
  };
}

/** The most recent stories on the subject, dated. Posts and essays fill in only where there are few reports. */
export const answerLatest: Answerer = async (context, plan, scope) => {
  const { stories, nearest } = await findStories(context, plan, scope);
  const close = closeToBest(stories, 0.5);
  const newest = Math.max(...close.map(({ story }) => story.at.getTime()));
  const worthNow = (found: FoundStory): number =>
    worthOf(found) * 0.5 ** ((newest - found.story.at.getTime()) / (7 * DAY));
  const chosen = oneEach(
    close.sort((a, b) => worthNow(b) - worthNow(a)),
    plan.subject,
  ).slice(0, LINES);
  return fromStories(
    context.db,
    chosen.sort((a, b) => b.story.at.getTime() - a.story.at.getTime()).map(asItStands),
    nearest,
    { dated: true, characters: 1200 },
  );
};
