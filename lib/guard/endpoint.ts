import { EnvHttpProxyAgent, fetch as undiciFetch, type RequestInit as UndiciInit } from 'undici';
import { z } from 'zod';
import type { Settings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import { ATTEMPT_TIMEOUT_MS } from '@/lib/fetch/create-fetcher';
import { retryAfter } from '@/lib/fetch/retry-after';
import { modelFailure } from './failures';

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
  choices?: { finish_reason?: string | null; delta?: { content?: string | { type?: string; text?: string }[] } }[];
}

/** Mistral sends content as a list of parts, of which only the text is the answer. */
function inOpenAiForm(line: string): string {
  if (!line.startsWith('data:') || !/"content"\s*:\s*\[|"finish_reason"\s*:\s*"/.test(line)) return line;
  const chunk: Chunk = JSON.parse(line.slice('data:'.length));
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

/** The way to the chat endpoint: through the proxy unless it is on this machine, and with no time limit but ours. */
export class Endpoint {
  /** Set when it has asked us to wait. */
  retryAt: Date | undefined;
  readonly #dispatcher: EnvHttpProxyAgent;

  constructor(private readonly settings: Settings) {
    const { HTTP_PROXY: httpProxy = '', HTTPS_PROXY: httpsProxy = '', NO_PROXY = '' } = settings;
    const noProxy = NO_PROXY === '*' ? '*' : `localhost,127.0.0.1,[::1],host.docker.internal,${NO_PROXY}`;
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
      dispatcher: this.#dispatcher,
    })) as unknown as Response;
    this.retryAt =
      ([429, 503].includes(reply.status) && retryAfter(Object.fromEntries(reply.headers), new Date())) || undefined;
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
    const reply = await this.fetch(`${base.replace(/\/$/, '')}/models`, {
      headers: { authorization: `Bearer ${key}` },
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
