import type { z } from 'zod';
import type { Context } from '@/lib/context/context';
import type { Checked } from './check-output';
import type { Prompt } from './prompt';
import type { PlacedDraft } from './layout';
import type { Spender } from './tokens-spent';

/** The one way to a model. Each method makes one request and leaves one audit record; a failure is `model_failed`. */
export interface Guard {
  /** The chat model's name, or null if there is none. */
  readonly chatModel: string | null;
  /** How much of the day's tokens may be spent before this guard's callers go without. */
  readonly budgetShare: number;
  /** By everyone, also for a visitor, who cannot see members' calls. */
  tokensSpentToday(spender: Spender): Promise<number>;
  forVisitors(): Guard;
  /** `accept` may name a reason to reject output that fits the schema, for the audit to record. */
  generate<Schema extends z.ZodType>(
    prompt: Prompt,
    schema: Schema,
    options?: { signal?: AbortSignal; accept?: (value: z.output<Schema>) => Promise<string | null> },
  ): Promise<Checked<z.output<Schema>>>;
  /** Unchecked sentences as they are written. Leaving the loop ends the request. */
  streamSentences(
    prompt: Prompt,
    options?: { signal?: AbortSignal; verdict?: () => string | null },
  ): AsyncGenerator<PlacedDraft>;
  /** The names that the endpoint offers. */
  listModels(): Promise<string[]>;
  embed(model: string, texts: string[], articleIds: string[]): Promise<number[][]>;
}

export interface GuardContext extends Context {
  guard: Guard;
}
