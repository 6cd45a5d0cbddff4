import { EnvHttpProxyAgent, fetch as undiciFetch, type RequestInit as UndiciInit } from 'undici';
import { z } from 'zod';
import type { Settings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import { ATTEMPT_TIMEOUT_MS } from '@/lib/fetch/create-fetcher';
import { retryAfter } from '@/lib/fetch/retry-after';
import { modelFailure, StreamedFailure, wantsRenamedLimit } from './failures';

/** What compatible servers call the two ends that we know. */
const FINISH_REASONS: Partial<Record<string, string>> = {
  model_length: 'length',
  max_tokens: 'length',
  eos: 'stop',
  eos_token: 'stop',
  end_turn: 'stop',
  stop_sequence: 'stop',
};
const LONGEST_LINE = 1_000_000;

interface Chunk {
  error?: { code?: unknown; message?: unknown };
  usage?: { prompt_tokens?: number; completion_tokens?: number; total_tokens?: number } | null;
  choices?: { finish_reason?: string | null; delta?: { content?: string | { type?: string; text?: string }[] } }[];
}

/** Mistral sends content as a list of parts, of which only the text is the answer. */
function inOpenAiForm(line: string): string {
  if (!line.startsWith('data:') || !/"content"\s*:\s*\[|"finish_reason"\s*:\s*"|"(?:error|usage)"\s*:\s*\{/.test(line))
    return line;
  const chunk: Chunk = JSON.parse(line.slice('data:'.length));
  if (chunk.error) {
    const { code, message = '' } = chunk.error;
    throw new StreamedFailure(typeof code === 'number' && code >= 400 && code < 600 ? code : 502, String(message));
  }
  const { usage } = chunk;
  // Gemini counts its thinking only in the total.
  if (usage?.total_tokens)
    usage.completion_tokens = Math.max(usage.completion_tokens ?? 0, usage.total_tokens - (usage.prompt_tokens ?? 0));
  for (const choice of chunk.choices ?? []) {
    const { delta, finish_reason: reason } = choice;
    if (Array.isArray(delta?.content))
      delta.content = delta.content.map(({ type, text }) => (type === 'text' ? text : '')).join('');
    if (reason) choice.finish_reason = FINISH_REASONS[reason] ?? reason;
  }
  return `data: ${JSON.stringify(chunk)}`;
}

function lineByLine(): TransformStream<string, string> {
  let pending = '';
  return new TransformStream({
    transform(text, controller) {
      const lines = (pending + text).split('\n');
      pending = lines.pop() ?? '';
      if (pending.length > LONGEST_LINE) throw new Error('The reply has a line with no end.');
      for (const line of lines) controller.enqueue(`${inOpenAiForm(line)}\n`);
    },
    flush: (controller) => controller.enqueue(pending),
  });
}

/** Gemini gives its delay in the body. */
function waitAskedFor({ status, headers }: Response, body: string): Date | undefined {
  if (status !== 429 && status !== 503) return undefined;
  const delay = headers.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? '';
  return retryAfter({ 'retry-after': delay }, new Date()) ?? undefined;
}

function withRenamedLimit(body: string): string {
  const { max_tokens: limit, ...rest }: { max_tokens?: number } = JSON.parse(body);
  return JSON.stringify({ max_completion_tokens: limit, ...rest });
}

/** Jina counts only `total_tokens`, and the SDK insists on `prompt_tokens`. */
async function withPromptTokens(reply: Response): Promise<Response> {
  const { usage, ...rest }: { usage?: { prompt_tokens?: number; total_tokens?: number } } = await reply.json();
  return Response.json({ ...rest, usage: { prompt_tokens: usage?.prompt_tokens ?? usage?.total_tokens ?? 0 } });
}

/** The way to the chat endpoint: through the proxy unless it is on this machine, and with no time limit but ours. */
export class Endpoint {
  /** Set when it has asked us to wait. */
  retryAt: Date | undefined;
  /** The SDK tells this by a model's name, which says nothing where a deployment has a name of its own. */
  #renamesLimit: boolean;
  readonly #dispatcher: EnvHttpProxyAgent;

  constructor(private readonly settings: Settings) {
    const { HTTP_PROXY: httpProxy = '', HTTPS_PROXY: httpsProxy = '', NO_PROXY = '' } = settings;
    const noProxy = NO_PROXY === '*' ? '*' : `localhost,127.0.0.1,[::1],host.docker.internal,${NO_PROXY}`;
    this.#renamesLimit = new URL(settings.OPENAI_BASE_URL).hostname.endsWith('.openai.azure.com');
    this.#dispatcher = new EnvHttpProxyAgent({
      httpProxy,
      httpsProxy,
      noProxy,
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: { autoSelectFamilyAttemptTimeout: ATTEMPT_TIMEOUT_MS },
    });
  }

  readonly fetch: typeof fetch = async (url, init) => {
    const reply = (await undiciFetch(String(url), {
      ...(init as UndiciInit),
      ...(this.#renamesLimit && typeof init?.body === 'string' && { body: withRenamedLimit(init.body) }),
      dispatcher: this.#dispatcher,
    })) as unknown as Response;
    const refusal = reply.ok ? '' : await reply.clone().text();
    this.retryAt = waitAskedFor(reply, refusal);
    this.#renamesLimit ||= wantsRenamedLimit(refusal);
    if (reply.ok && String(url).endsWith('/embeddings')) return withPromptTokens(reply);
    if (!reply.ok || !reply.body || !reply.headers.get('content-type')?.includes('event-stream')) return reply;
    const body = reply.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(lineByLine())
      .pipeThrough(new TextEncoderStream());
    return new Response(body, { status: reply.status, headers: [...reply.headers] });
  };

  /** The names that it offers. No model is called. */
  async listModels(): Promise<string[]> {
    const { OPENAI_BASE_URL: base, OPENAI_API_KEY: key = 'none' } = this.settings;
    // Anthropic takes a bearer token for chat completions, but not for this route.
    const isAnthropic = key.startsWith('sk-ant-') || new URL(base).hostname === 'api.anthropic.com';
    const reply = await this.fetch(`${base.replace(/\/$/, '')}/models`, {
      headers: isAnthropic
        ? { 'x-api-key': key, 'anthropic-version': '2023-06-01' }
        : { authorization: `Bearer ${key}` },
      signal: AbortSignal.timeout(15 * SECOND),
    }).catch(() => null);
    if (!reply?.ok) throw modelFailure({ outcome: 'failed', reason: reply ? `http_${reply.status}` : 'unreachable' });
    const listed = z
      .object({ data: z.array(z.object({ id: z.string().max(200) })) })
      .safeParse(await reply.json().catch(() => null));
    if (!listed.success) throw modelFailure({ outcome: 'failed', reason: 'bad_reply' });
    return listed.data.data.map(({ id }) => id).sort();
  }
}
