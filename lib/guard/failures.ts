import { APICallError } from 'ai';
import { BroadsheetError } from '@/lib/core/errors';
import { oneLine, shorten } from '@/lib/text/strings';
import type { CallEnd } from './audit-record';

const ADVICE: Record<string, string> = {
  http_400: 'The endpoint refused the request (400). Its context may be too short, or it may not take JSON schemas.',
  http_401: 'The endpoint refused the key (401). Check OPENAI_API_KEY.',
  http_403: 'The endpoint refused the key (403). Check OPENAI_API_KEY.',
  http_404: "The endpoint answered 404. Check the model's name, and that OPENAI_BASE_URL ends in /v1.",
  http_429: 'The endpoint is over its rate or quota (429).',
  unreachable: 'The endpoint could not be reached. Check OPENAI_BASE_URL, and that the server is running.',
  bad_reply: 'The endpoint gave a reply that was cut short or is not in the OpenAI format.',
  timed_out: 'The model took too long. BROADSHEET_MODEL_TIMEOUT sets how long it may take.',
  cancelled: 'The request was stopped.',
};

/** Reduces whatever went wrong to a code: the SDK's errors carry the prompt and sometimes the key. */
export function endOfFailure(error: unknown, timeout: AbortSignal, stop?: AbortSignal): CallEnd {
  if (stop?.aborted) return { outcome: 'cancelled' };
  if (timeout.aborted) return { outcome: 'timed_out' };
  if (!APICallError.isInstance(error)) return { outcome: 'failed', reason: 'bad_reply' };
  const { statusCode } = error;
  return {
    outcome: 'failed',
    reason: statusCode === undefined ? 'unreachable' : statusCode < 300 ? 'bad_reply' : `http_${statusCode}`,
  };
}

export function modelFailure({ outcome, reason }: CallEnd, said = ''): BroadsheetError {
  const code = reason ?? outcome;
  return new BroadsheetError(
    'model_failed',
    (ADVICE[code] ?? `The endpoint answered ${code.replace('http_', '')}.`) + (said && ` It said: ${said}`),
  );
}

export function wordsOfFailure(error: unknown, key = ''): string {
  const said =
    APICallError.isInstance(error) && error.statusCode ? (error.data ? error.message : (error.responseBody ?? '')) : '';
  return shorten(oneLine(key ? said.replaceAll(key, '(your key)') : said), 400);
}
