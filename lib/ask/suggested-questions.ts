import type { Db } from '@/lib/db/client';
import { describeStories, rankedAt } from '@/lib/headlines/stories';
import { shorten } from '@/lib/text/strings';

const SUGGESTED = 3;

/** Questions about today's top stories, made with no model. */
export async function suggestedQuestions(
  db: Db,
  forSample: readonly string[],
): Promise<{ question: string; storyId?: string; about?: string }[]> {
  const stories = await describeStories(db, (await rankedAt(db, new Date())).slice(0, SUGGESTED));
  if (stories[0]?.lead.sample) return forSample.map((question) => ({ question }));
  const aboutStories = stories.map(({ id, title }) => ({
    question: 'What was reported?',
    storyId: id,
    about: shorten(title, 100),
  }));
  return stories.length > 0 ? [{ question: 'What happened this week?' }, ...aboutStories] : [];
}
