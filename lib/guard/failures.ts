import { APICallError, type FinishReason } from 'ai';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import { oneLine, shorten } from '@/lib/text/strings';
import type { CallEnd } from './audit-record';

const ADVICE: Record<string, string> = {
  http_400: 'The endpoint refused the request (400). Its context may be too short, or it may not take JSON schemas.',
  context_too_short:
    "The model's context is too short for our prompt and its reply. Give it 16,000 tokens (in vLLM, --max-model-len).",
  renamed_limit: 'This model wants max_completion_tokens, which is sent from now on. Try again.',
  http_402: 'The account at the endpoint has no credit left (402).',
  http_401: 'The endpoint refused the key (401). Check OPENAI_API_KEY.',
  http_403: 'The endpoint refused the key (403). Check OPENAI_API_KEY.',
  http_404: "The endpoint answered 404. Check the model's name, and that OPENAI_BASE_URL ends in /v1.",
  http_429: 'The endpoint is over its rate or quota (429).',
  unreachable: 'The endpoint could not be reached. Check OPENAI_BASE_URL, and that the server is running.',
  bad_reply: 'The endpoint gave a reply that was cut short or is not in the OpenAI format.',
  timed_out: 'The model took too long. BROADSHEET_MODEL_TIMEOUT sets how long it may take.',
  too_long: 'The model stopped before it had finished.',
  cancelled: 'The request was stopped.',
};

export const wantsRenamedLimit = (body = ''): boolean =>
  /'max_tokens' is not supported.*max_completion_tokens/.test(body);

/** OpenRouter reports a provider's failure inside a stream that began with 200. */
export class StreamedFailure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

function streamedFailureIn(error: unknown): StreamedFailure | undefined {
  if (error instanceof StreamedFailure) return error;
  return error instanceof Error ? streamedFailureIn(error.cause) : undefined;
}

function reasonOf({ statusCode, responseBody = '' }: APICallError): string {
  if (statusCode === undefined) return 'unreachable';
  if (statusCode < 300) return 'bad_reply';
  if (statusCode === 400 && wantsRenamedLimit(responseBody)) return 'renamed_limit';
  if (statusCode === 400 && /context[ _](?:length|size|window)|max_model_len/i.test(responseBody))
    return 'context_too_short';
  return `http_${statusCode}`;
}

/** Reduces whatever went wrong to a code: the SDK's errors carry the prompt and sometimes the key. */
export function endOfFailure(error: unknown, timeout: AbortSignal, stop?: AbortSignal): CallEnd {
  if (stop?.aborted) return { outcome: 'cancelled' };
  if (timeout.aborted) return { outcome: 'timed_out' };
  const streamed = streamedFailureIn(error);
  if (streamed) return { outcome: 'failed', reason: `http_${streamed.status}` };
  return { outcome: 'failed', reason: APICallError.isInstance(error) ? reasonOf(error) : 'bad_reply' };
}

export function modelFailure({ outcome, reason }: CallEnd, said = ''): BroadsheetError {
  const code = reason ?? outcome;
  return new BroadsheetError(
    'model_failed',
    (ADVICE[code] ?? `The endpoint answered ${code.replace('http_', '')}.`) + (said && ` It said: ${said}`),
    { cause: outcome },
  );
}

export const hasTimedOut = (error: unknown): boolean =>
  isBroadsheetError(error, 'model_failed') && error.cause === 'timed_out';

export function wordsOfFailure(error: unknown, key = ''): string {
  const inReply =
    APICallError.isInstance(error) && error.statusCode ? (error.data ? error.message : (error.responseBody ?? '')) : '';
  const said = streamedFailureIn(error)?.message ?? inReply;
  return shorten(oneLine(key ? said.replaceAll(key, '(your key)') : said), 400);
}

export const PROMPT_CUT: CallEnd = { outcome: 'rejected', reason: 'prompt_cut' };

/** Null for a cut stream or an HTML reply, which also finish, with no error but for another reason. */
export function endOfFinish(reason: FinishReason): CallEnd | null {
  if (reason === 'other' || reason === 'error') return null;
  if (reason === 'stop') return { outcome: 'ok' };
  return { outcome: 'rejected', reason: reason === 'length' ? 'too_long' : reason.replace('-', '_') };
}
