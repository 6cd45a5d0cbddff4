import { uniq, uniqBy } from 'es-toolkit';
import { withPages } from '@/lib/articles/page-numbers';
import { mayShow } from '@/lib/articles/visitors-share';
import type { Caller } from '@/lib/auth/rate-limit';
import { BroadsheetError } from '@/lib/core/errors';
import { unlessFull } from '@/lib/db/disk-room';
import { hasBudget } from '@/lib/guard/budget';
import { hasTimedOut } from '@/lib/guard/failures';
import type { GuardContext } from '@/lib/guard/guard';
import { admitCaller } from '@/lib/search/admit-caller';
import type { SearchContext } from '@/lib/search/embedder';
import { storable } from '@/lib/text/strings';
import { type Answer, type AnswerEvent, cite, citedArticle, type Fallback, type Supported } from './answer';
import { SHARE_USED } from './answer-text';
import { searchesByModel } from './chat-prompts';
import { compose, fallbackFor } from './compose';
import { findingsFor } from './findings';
import { newAnswer, refuse } from './new-answer';
import { planOf } from './plan';
import type { AskRequest } from './request';
import { findAnswer, saveAnswer } from './saved-answers';

export type AskContext = SearchContext & GuardContext;

const SOURCES_SHOWN = 8;

async function whyNotWritten(context: AskContext, { person, operator }: Caller): Promise<Fallback | undefined> {
  if (!context.guard.chatModel) return undefined;
  if (!person && !operator && context.settings.BROADSHEET_VISITOR_ANSWERS === 'quoted') return 'visitor';
  return (await hasBudget(context, 'answers')) ? undefined : 'budget';
}

async function* answerEvents(
  context: AskContext,
  request: AskRequest,
  caller: Caller,
  signal?: AbortSignal,
): AsyncGenerator<AnswerEvent> {
  const { db, guard } = context;
  const earlier = request.after ? await findAnswer(db, request.after) : null;
  const turn = { question: storable(request.question), earlier, signal };

  // Plan.
  const plan = await planOf(db, request, earlier);
  let fallback = await whyNotWritten(context, caller);
  if (guard.chatModel && !fallback && plan.searches.length > 0) {
    // A model that can't plan may still write. One that ran out of time would only keep the reader waiting again.
    const added = await searchesByModel(guard, turn).catch((error: unknown) => {
      const reason = fallbackFor(error);
      if (hasTimedOut(error)) fallback = reason;
    });
    plan.searches = uniq([...plan.searches, ...(added ?? [])]);
  }
  yield { type: 'searches', searches: plan.searches };

  // Gather.
  const findings = await findingsFor(context, plan);
  const sources = uniqBy(findings.evidence, ({ article }) => article.id).slice(0, SOURCES_SHOWN);
  yield { type: 'sources', sources: sources.map(({ article }) => citedArticle(article)) };

  // Write and check, a sentence at a time.
  const answer = newAnswer(turn, findings, caller, fallback);
  let nearest: Supported[] = [];
  async function* composed(): AsyncGenerator<Supported> {
    nearest = yield* compose(context, turn, findings, answer);
  }
  for await (const supported of composed()) {
    const quotes = supported.support.map(({ passage, quote }) => ({ article: passage.article, text: quote }));
    // An approved value's evidence is public in the table anyway.
    if (!supported.isApproved && (await mayShow(context, caller, quotes)).includes(false)) {
      answer.context.shareUsed = true;
      continue;
    }
    if (supported.isApproved) answer.context.approved = (answer.context.approved ?? 0) + 1;
    const sentence = cite(supported, answer.sentences);
    sentence.citations = await withPages(db, sentence.citations);
    answer.sentences.push(sentence);
    yield { type: 'sentence', sentence };
  }

  if (signal?.aborted) return;
  if (answer.sentences.length === 0 && answer.context.shareUsed) throw new BroadsheetError('rate_limited', SHARE_USED);
  if (answer.sentences.length === 0) await refuse(context, caller, answer, nearest);
  answer.saved = (await unlessFull(context, () => saveAnswer(context, answer, caller.person?.id ?? null))) !== null;
  yield { type: 'answer', answer };
}

/** Counts the question against the caller's rate at once, so that a refusal comes before any stream begins. */
export async function streamAnswer(
  context: AskContext,
  request: AskRequest,
  caller: Caller,
  signal?: AbortSignal,
): Promise<AsyncGenerator<AnswerEvent>> {
  return answerEvents(await admitCaller(context, 'ask', caller), request, caller, signal);
}

export async function ask(
  context: AskContext,
  request: AskRequest,
  caller: Caller,
  signal?: AbortSignal,
): Promise<Answer> {
  for await (const event of await streamAnswer(context, request, caller, signal))
    if (event.type === 'answer') return event.answer;
  throw signal?.reason;
}
