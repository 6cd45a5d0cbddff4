import { uniqBy } from 'es-toolkit';
import type { Caller } from '@/lib/auth/rate-limit';
import { unguessable } from '@/lib/core/ids';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { type Answer, citedArticle, type Fallback } from './answer';
import type { Findings } from './findings';
import { storyOf } from './gather';
import { spanOfArchive, VISITOR_ANSWER_DAYS } from './saved-answers';

const NEAREST_SHOWN = 4;

/** An answer with no sentences yet. */
export function newAnswer(
  question: string,
  { plan, view, isWidened }: Findings,
  caller: Caller,
  fallback?: Fallback,
): Answer {
  const { scope, entities, kind } = plan;
  const period = scope.from || scope.to ? scope : plan.period;
  return {
    id: unguessable(16),
    question,
    status: 'answered',
    mode: 'quoted',
    withheld: 0,
    sentences: [],
    nearest: [],
    about: entities.map((entity) => ({ id: entity.id, kind: entity.kind, name: entity.name })),
    context: {
      period: period && { from: period.from?.toISOString(), to: period.to?.toISOString() },
      widened: isWidened,
      kind,
      entityIds: entities.map(({ id }) => id),
      modelsLookedAt: view?.modelsLookedAt,
      narrowedTo: scope.storyId ? 'story' : scope.sourceIds?.length ? 'sources' : undefined,
      fallback: view?.isWholeAnswer ? undefined : fallback,
    },
    createdAt: new Date().toISOString(),
    saved: false,
    expiresAt: caller.person || caller.operator ? null : fromNow(VISITOR_ANSWER_DAYS * DAY).toISOString(),
  };
}

/** Makes it a refusal, which offers the nearest coverage and says what dates the archive spans. */
export async function refuse(db: Db, answer: Answer, { found, evidence, plan }: Findings): Promise<void> {
  answer.status = 'not_covered';
  answer.nearest = uniqBy(found, storyOf)
    .slice(0, NEAREST_SHOWN)
    .map(({ article }) => citedArticle(article));
  answer.context.nearestIds = answer.nearest.map(({ articleId }) => articleId);
  if (evidence.length > 0 && plan.names.length > 0) answer.context.refusal = 'unstated';
  answer.context.span = await spanOfArchive(db, new Date());
}
