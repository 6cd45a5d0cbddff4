import { BroadsheetError } from '@/lib/core/errors';
import type { Guard } from './guard';

/** Visitors are served while less than this much of the day's tokens is spent, by anyone. The rest is the members'. */
export const VISITORS_BUDGET_SHARE = 0.5;

/** Tokens are counted when a request ends, so without this a crowd could spend the members' share in one rush. */
export const MOST_VISITORS_AT_ONCE = 8;

/** The same guard, within the visitors' share. All of a process's visitors must go through one of these. */
export function createVisitorsGuard(guard: Guard): Guard {
  let underWay = 0;

  function takePlace(): void {
    if (underWay >= MOST_VISITORS_AT_ONCE)
      throw new BroadsheetError('model_failed', 'The model is busy with other visitors. Try again shortly.');
    underWay += 1;
  }

  const visitorsGuard: Guard = {
    chatModel: guard.chatModel,
    budgetShare: VISITORS_BUDGET_SHARE,
    tokensSpentToday: (spender) => guard.tokensSpentToday(spender),
    forVisitors: () => visitorsGuard,
    listModels: () => guard.listModels(),
    embed: (model, texts, articleIds) => guard.embed(model, texts, articleIds),
    async generate(prompt, schema, options) {
      takePlace();
      try {
        return await guard.generate(prompt, schema, options);
      } finally {
        underWay -= 1;
      }
    },
    async *streamSentences(prompt, options) {
      takePlace();
      try {
        yield* guard.streamSentences(prompt, options);
      } finally {
        underWay -= 1;
      }
    },
  };
  return visitorsGuard;
}
