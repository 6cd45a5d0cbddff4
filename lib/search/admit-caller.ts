import { type Caller, limitRate } from '@/lib/auth/rate-limit';
import type { GuardContext } from '@/lib/guard/guard';
import type { LocalModels, Requester, Urgency } from '@/lib/models/tasks';
import type { Embedder, SearchContext } from './embedder';

function requesterOf({ person, address, operator }: Caller): Requester {
  return { kind: person || operator ? 'member' : 'visitor', id: person?.id ?? address };
}

/**
 * Counts a request against its caller's rate, and gives the context to serve it with: one whose models work in that
 * caller's turn and share. Throws `rate_limited` or `busy`, so call it before a stream begins.
 */
export async function admitCaller<C extends SearchContext & GuardContext>(
  context: C,
  activity: 'ask' | 'search' | 'check',
  caller: Caller,
): Promise<C> {
  const requester = requesterOf(caller);
  // A search that finds the queue full goes by keywords.
  if (activity !== 'search') context.models.requireRoom(requester);
  await limitRate(context, activity, caller);

  const inTurn = (urgency: Urgency): Urgency => (urgency === 'person' ? requester : urgency);
  const models: LocalModels = {
    ...context.models,
    run: (task, input, urgency) => context.models.run(task, input, inTurn(urgency)),
  };
  const embedder: Embedder = {
    ...context.embedder,
    embed: (texts, articleIds, urgency = 'background') => context.embedder.embed(texts, articleIds, inTurn(urgency)),
  };
  const guard = requester.kind === 'visitor' ? context.guard.forVisitors() : context.guard;
  return { ...context, models, embedder, guard, signal: caller.signal };
}
