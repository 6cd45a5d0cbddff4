import { uniqBy } from 'es-toolkit';
import { withPages } from '@/lib/articles/page-numbers';
import { isVisitor, mayShow } from '@/lib/articles/visitors-share';
import type { Caller } from '@/lib/auth/rate-limit';
import { BroadsheetError } from '@/lib/core/errors';
import { unlessFull } from '@/lib/db/disk-room';
import { hasBudget } from '@/lib/guard/budget';
import type { GuardContext } from '@/lib/guard/guard';
import { admitCaller } from '@/lib/search/admit-caller';
import type { SearchContext } from '@/lib/search/embedder';
import { storable } from '@/lib/text/strings';
import { cite, citeAll, citedArticle, type Supported } from '@/lib/writing/cite';
import type { Statement } from '@/lib/writing/document';
import type { Answer, AnswerEvent, Fallback } from './answer';
import { SHARE_USED } from './answer-text';
import { compose, type Composed, type Composing } from './compose';
import { newAnswer, refuse } from './new-answer';
import { planOf } from './plan';
import type { AskRequest } from './request';
import { research } from './research';
import { findAnswer, saveAnswer } from './saved-answers';
import { readForSummary } from './summarise-article';

export type AskContext = SearchContext & GuardContext;

const SOURCES_SHOWN = 8;

async function whyNotWritten(context: AskContext, caller: Caller): Promise<Fallback | undefined> {
  if (!context.guard.chatModel) return undefined;
  if (isVisitor(caller) && context.settings.BROADSHEET_VISITOR_ANSWERS === 'quoted') return 'visitor';
  return (await hasBudget(context, 'answers')) ? undefined : 'budget';
}

/** An approved value's evidence is public in the table anyway. */
async function isWithinShare(
  context: AskContext,
  caller: Caller,
  { support, isApproved }: Supported,
): Promise<boolean> {
  const quotes = support.map(({ passage, quote }) => ({ article: passage.article, text: quote }));
  return isApproved || !(await mayShow(context, caller, quotes)).includes(false);
}

/** Passes on each statement that the caller may see as it comes, and at the end puts them all in their order. */
async function* show(
  context: AskContext,
  caller: Caller,
  answer: Answer,
  composing: AsyncGenerator<Composing, Composed>,
): AsyncGenerator<AnswerEvent, Composed> {
  const shown = new Map<Supported, Statement>();
  let composed: Composed | undefined;
  async function* toTheEnd(): AsyncGenerator<Composing> {
    composed = yield* composing;
  }
  for await (const event of toTheEnd()) {
    if (event.type === 'step') yield event;
    else if (await isWithinShare(context, caller, event.statement)) {
      const sentence = cite(event.statement, [...shown.values()]);
      sentence.citations = await withPages(context.db, sentence.citations);
      shown.set(event.statement, sentence);
      yield { type: 'sentence', sentence };
    } else answer.context.shareUsed = true;
  }
  const { statements } = composed as Composed;
  answer.sentences = statements.flatMap((statement) => shown.get(statement) ?? []);
  answer.context.approved = statements.filter(({ isApproved }) => isApproved).length || undefined;
  return composed as Composed;
}

async function* answerEvents(
  context: AskContext,
  request: AskRequest,
  caller: Caller,
  signal?: AbortSignal,
): AsyncGenerator<AnswerEvent> {
  const { db } = context;
  const earlier = request.after ? await findAnswer(db, request.after) : null;
  const turn = { question: storable(request.question), earlier, signal };

  const plan = await planOf(db, request, earlier);
  const look = plan.wantsSummary ? readForSummary : research;
  const { findings, fallback } = yield* look(context, turn, plan, await whyNotWritten(context, caller));
  const sources = uniqBy(findings.isLacking ? [] : findings.evidence, ({ article }) => article.id).slice(
    0,
    SOURCES_SHOWN,
  );
  yield { type: 'sources', sources: sources.map(({ article }) => citedArticle(article)) };

  const answer = newAnswer(turn, findings, caller, fallback);
  const { nearest, unconfirmed } = yield* show(context, caller, answer, compose(context, turn, findings, answer));
  if (signal?.aborted) return;
  if (answer.sentences.length === 0 && answer.context.shareUsed) throw new BroadsheetError('rate_limited', SHARE_USED);
  if (answer.sentences.length === 0) await refuse(context, caller, answer, nearest);

  const forMembers = isVisitor(caller) ? [] : citeAll(unconfirmed);
  answer.hasUnconfirmed = forMembers.length > 0;
  const saving = () => saveAnswer(context, answer, { userId: caller.person?.id ?? null, unconfirmed: forMembers });
  answer.saved = (await unlessFull(context, saving)) !== null;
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
