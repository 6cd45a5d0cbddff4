import type { SearchContext } from '@/lib/search/embedder';
import type { FoundPassage } from '@/lib/search/retrieve';
import type { Scope } from '@/lib/search/scope';
import type { Supported } from '../answer';
import type { Plan } from '../plan';

export interface Gathered {
  /** What a chat model writes from. If the question is not covered, these are merely the nearest. */
  passages: FoundPassage[];
  covered: boolean;
  /** Approved values, which open the answer whoever words the rest. */
  approved?: Supported[];
  /** The answer with no chat model. None if no passage states what is asked. */
  quotes(): Promise<Supported[]>;
  /** The archive tells of the same event, but not as the question has it. */
  contradicted?: boolean;
}

export type Answerer = (context: SearchContext, plan: Plan, scope: Scope) => Promise<Gathered>;
