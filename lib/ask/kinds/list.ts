import { oneEach, worthTelling } from '../choose-stories';
import { findStories } from '../find-stories';
import { fromStories } from '../story-lines';
import { listedLines, tableQueryOf } from '../from-table';
import type { Answerer } from './answerer';
import { answerFact } from './fact';

const LINES = 16;

/** One line for each thing: from the table if the question is about its values, and else from the stories. */
export const answerList: Answerer = async (context, plan, scope) => {
  const approved = await listedLines(context.db, plan);
  if (approved.length > 0) return { covered: true, approved, passages: [], quotes: async () => [] };
  // Headlines cannot say which is the cheapest.
  if (tableQueryOf(plan.topic)) return answerFact(context, plan, scope);
  const { stories, nearest } = await findStories(context, plan, scope);
  const chosen = oneEach(worthTelling(stories, 0.5), plan.subject).slice(0, LINES);
  return fromStories(context.db, chosen, nearest);
};
