import { hasTimedOut } from '@/lib/guard/failures';
import type { GuardContext } from '@/lib/guard/guard';
import type { SearchContext } from '@/lib/search/embedder';
import type { AnswerEvent, Fallback } from './answer';
import type { Turn } from './chat-prompts';
import { fallbackFor } from './compose';
import { type Findings, findingsFor } from './findings';
import type { Found } from './gather';
import type { Plan } from './plan';
import { planByModel } from './plan-by-model';

export interface Research {
  findings: Findings;
  /** Why the model is not to write. */
  fallback?: Fallback;
}

/** What the reader is told of a plan besides its searches, where it goes beyond an earlier one. */
function* stepsOf(plan: Plan, earlier?: Plan): Generator<AnswerEvent> {
  const searches = plan.searches.filter((search) => !earlier?.searches.includes(search));
  if (searches.length > 0) yield { type: 'searches', searches };
  if (plan.wantsTopStories && !earlier?.wantsTopStories) yield { type: 'step', step: 'Read the top stories' };
  if (plan.wantsWholeArticle && !earlier?.wantsWholeArticle)
    yield { type: 'step', step: 'Read the best article whole' };
  if (plan.table && !earlier?.table) yield { type: 'step', step: 'Looked in the table of models' };
}

/** Plans and gathers: by code alone, or with a chat model, which may look at what was found and plan once more. */
export async function* research(
  context: SearchContext & GuardContext,
  turn: Turn,
  byCode: Plan,
  given?: Fallback,
): AsyncGenerator<AnswerEvent, Research> {
  let fallback = given;
  async function planned(plan: Plan, found?: Found[]): Promise<Plan> {
    if (!context.guard.chatModel || fallback) return plan;
    // A model that can't plan may still write. One that ran out of time would only keep the reader waiting again.
    return planByModel(context, turn, plan, found).catch((error: unknown) => {
      const reason = fallbackFor(error);
      if (hasTimedOut(error)) fallback = reason;
      return plan;
    });
  }

  const first = await planned(byCode);
  yield* stepsOf(first);
  const findings = await findingsFor(context, first);
  if (!first.looksAgain || findings.found.length === 0) return { findings, fallback };

  yield { type: 'step', step: 'Read what was found, to plan the next step' };
  const second = await planned(first, findings.found);
  yield* stepsOf(second, first);
  return { findings: await findingsFor(context, second), fallback };
}
