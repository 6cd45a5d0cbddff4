import { uniqBy } from 'es-toolkit';
import { withPages } from '@/lib/articles/page-numbers';
import { mayShow } from '@/lib/articles/visitors-share';
import type { Caller } from '@/lib/auth/rate-limit';
import type { Context } from '@/lib/context/context';
import { unguessable } from '@/lib/core/ids';
import { DAY, fromNow } from '@/lib/core/time';
import type { Scope } from '@/lib/search/scope';
import { citationsFor, type Supported } from '@/lib/writing/cite';
import type { Answer, AnswerContext, Fallback } from './answer';
import type { Turn } from './chat-prompts';
import type { Findings } from './findings';
import { explainRefusal, VISITOR_ANSWER_DAYS } from './saved-answers';

function narrowingOf({ articleIds, storyId, entityId, sourceIds }: Scope): AnswerContext['narrowedTo'] {
  if (articleIds) return articleIds.length === 1 ? 'article' : 'articles';
  if (storyId) return 'story';
  if (entityId) return 'articles';
  return sourceIds?.length ? 'sources' : undefined;
}

/** An answer with no sentences yet. */
export function newAnswer(
  { question, earlier }: Turn,
  { plan, view, isWidened }: Findings,
  caller: Caller,
  fallback?: Fallback,
): Answer {
  const { scope, kind } = plan;
  const entities = uniqBy([...plan.entities, ...(view?.labs ?? [])], ({ id }) => id);
  const period = scope.from || scope.to ? scope : isWidened && plan.isPeriodGuessed ? null : plan.period;
  return {
    id: unguessable(16),
    question,
    status: 'answered',
    mode: 'quoted',
    withheld: 0,
    sentences: [],
    notFound: [],
    nearest: [],
    follows: earlier ? { id: earlier.id, question: earlier.question } : undefined,
    about: entities.map((entity) => ({ id: entity.id, kind: entity.kind, name: entity.name })),
    context: {
      period: period && { from: period.from?.toISOString(), to: period.to?.toISOString() },
      widened: isWidened,
      kind,
      entityIds: entities.map(({ id }) => id),
      modelsLookedAt: view?.modelsLookedAt,
      filter: view?.filter,
      storyId: scope.storyId,
      entityId: scope.entityId,
      sourceIds: scope.sourceIds,
      after: earlier?.id,
      articleId: scope.articleIds?.length === 1 ? scope.articleIds[0] : undefined,
      narrowedTo: narrowingOf(scope),
      fallback: view?.isWholeAnswer ? undefined : fallback,
    },
    createdAt: new Date().toISOString(),
    saved: false,
    expiresAt: caller.person || caller.operator ? null : fromNow(VISITOR_ANSWER_DAYS * DAY).toISOString(),
  };
}

/** Makes it a refusal, which offers as much of the nearest quotes as the caller may see. */
export async function refuse(context: Context, caller: Caller, answer: Answer, nearest: Supported[]): Promise<void> {
  const { db } = context;
  const pieces = nearest.flatMap(({ support }) => support.slice(0, 1));
  const granted = await mayShow(
    context,
    caller,
    pieces.map(({ passage, quote }) => ({ article: passage.article, text: quote })),
  );
  const support = pieces.map((piece, place) =>
    granted[place] ? piece : { ...piece, quote: piece.passage.article.title },
  );
  answer.status = 'not_covered';
  answer.nearest = await withPages(db, citationsFor(support, []));
  Object.assign(answer, await explainRefusal(db, answer));
}
