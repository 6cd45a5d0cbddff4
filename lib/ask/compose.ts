import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import type { GuardContext } from '@/lib/guard/guard';
import type { SearchContext } from '@/lib/search/embedder';
import type { Answer, Fallback, Supported } from './answer';
import type { Turn } from './chat-prompts';
import { type Findings, quote } from './findings';
import { writeAnswer } from './write-answer';

type AskContext = SearchContext & GuardContext;

/** A failure of the chat model, as the reason to quote instead. Any other error goes on. */
export function fallbackFor(error: unknown): Fallback {
  if (isBroadsheetError(error, 'model_failed') || isBroadsheetError(error, 'disk_full')) return error.code;
  throw error;
}

/** The model's sentences that pass. In place of one that fails comes the quote that it cited, if that answers the question. */
async function* written(
  context: AskContext,
  turn: Turn,
  findings: Findings,
  answer: Answer,
): AsyncGenerator<Supported, 'answered' | 'declined' | Fallback> {
  const quoted = new Set<string>();
  /** They wait for a sentence to pass, since with none the whole answer is quoted afresh. */
  const waiting: Supported[] = [];
  let isDeclined = false;
  try {
    for await (const event of writeAnswer(context, turn, findings.evidence)) {
      if (event.type === 'declined') isDeclined = true;
      if (event.type === 'cut') answer.context.cutShort = true;
      if (event.type === 'withheld') {
        answer.withheld += 1;
        waiting.push(
          ...(await quote(context, { ...findings, evidence: event.cited })).lines
            .slice(0, 1)
            .map((line) => ({ ...line, isQuote: true })),
        );
      }
      if (event.type === 'supported') {
        answer.mode = 'written';
        if (answer.context.checkedBy !== 'words') answer.context.checkedBy = event.by;
        waiting.push(event.sentence);
      }
      for (const sentence of answer.mode === 'written' ? waiting.splice(0) : []) {
        if (sentence.isQuote && sentence.support.some(({ quote: words }) => quoted.has(words))) continue;
        for (const { quote: words } of sentence.support) quoted.add(words);
        yield sentence;
      }
    }
  } catch (error) {
    if (answer.mode !== 'written') return fallbackFor(error);
    answer.context.cutShort = Boolean(fallbackFor(error));
  }
  if (answer.mode === 'written') return 'answered';
  return isDeclined ? 'declined' : answer.withheld > 0 ? 'all_withheld' : 'model_failed';
}

/**
 * The answer's sentences: the table's cells, and then the model's words or else quotes. How it went is noted in `answer`.
 * Gives the nearest quotes, for when there were none.
 */
export async function* compose(
  context: AskContext,
  turn: Turn,
  findings: Findings,
  answer: Answer,
): AsyncGenerator<Supported, Supported[]> {
  yield* findings.view?.cells ?? [];
  if (findings.evidence.length === 0) return [];
  if (context.guard.chatModel && !answer.context.fallback && !findings.isLacking) {
    const outcome = yield* written(context, turn, findings, answer);
    if (outcome === 'answered' || turn.signal?.aborted) return [];
    if (outcome === 'declined') return (await quote(context, findings)).nearest;
    answer.context.fallback = outcome;
  }
  const { lines, nearest, chosenBy } = await quote(context, findings);
  if (chosenBy === 'unread' && lines.length === 0 && !findings.view && !findings.isLacking)
    throw new BroadsheetError(
      'local_model_failed',
      'The local model that looks for the answer is not ready. Ask again in a moment.',
    );
  answer.context.unread = chosenBy === 'unread' || undefined;
  answer.context.byWords = (chosenBy === 'off' && lines.length > 0) || undefined;
  yield* lines;
  return nearest;
}
