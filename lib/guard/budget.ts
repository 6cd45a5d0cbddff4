import { BroadsheetError } from '@/lib/core/errors';
import { DAY, shift, startOfDay } from '@/lib/core/time';
import type { GuardContext } from './guard';
import type { Spender } from './tokens-spent';

export async function hasBudget(context: GuardContext, spender: Spender): Promise<boolean> {
  const allowed = context.settings.BROADSHEET_DAILY_TOKENS * context.guard.budgetShare;
  return (await context.guard.tokensSpentToday(spender)) < allowed;
}

/** Puts a job off until tomorrow when today's tokens are spent. */
export async function requireBackgroundBudget(context: GuardContext): Promise<void> {
  if (await hasBudget(context, 'background')) return;
  throw new BroadsheetError('rate_limited', "Today's tokens are spent.", {
    retryAt: shift(startOfDay(new Date()), DAY),
  });
}
