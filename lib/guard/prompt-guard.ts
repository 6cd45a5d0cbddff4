import { createOpenAI, type OpenAIProvider } from '@ai-sdk/openai';
import { defaultSettingsMiddleware, streamText, wrapLanguageModel } from 'ai';
import { z } from 'zod';
import { BroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import type { Settings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { unlessFull } from '@/lib/db/disk-room';
import { beginAuditRecord, type CallEnd, type CallStart } from './audit-record';
import { type Checked, checkOutput } from './check-output';
import { Endpoint } from './endpoint';
import { endOfFailure, endOfFinish, PROMPT_CUT, modelFailure, wordsOfFailure } from './failures';
import type { Guard } from './guard';
import { type Prompt, renderPrompt } from './prompt';
import { repeatsText } from './repeats';
import { requestEmbeddings } from './request-embeddings';
import type { PlacedDraft } from './layout';
import { SentenceStream } from './sentence-stream';
import { type Spender, tokensSpentToday } from './tokens-spent';
import { createVisitorsGuard } from './visitors-guard';

/** Our own cap on output, for an endpoint that ignores the one in tokens. */
const CHARACTERS_PER_TOKEN_AT_MOST = 8;
/** For the budget, where an endpoint reports no usage. */
const CHARACTERS_PER_TOKEN = 4;

/** Some gateways refuse these in a strict schema. `checkOutput` holds the output to them all the same. */
function withoutCaps({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  for (const cap of ['minLength', 'maxLength', 'minItems', 'maxItems', 'minimum', 'maximum', 'default'])
    delete jsonSchema[cap];
}

/** One request in progress. Whoever reads its text may reject it, and the audit records that. */
interface Exchange {
  system: string;
  text: AsyncGenerator<string>;
  reject(reason: string): void;
  /** Why the text is not whole, if the model stopped for any reason but having finished. */
  rejection(): string | undefined;
  /** Ends the request if it still runs, and writes the outcome. */
  close(): Promise<CallEnd>;
}

/** Guarantees 1, 2, 3 and 6. A call is text in and text out: nothing here can give a model a tool. */
export class PromptGuard implements Guard {
  readonly chatModel: string | null;
  readonly budgetShare = 1;
  #visitorsGuard: Guard | undefined;
  readonly #provider: OpenAIProvider;
  readonly #endpoint: Endpoint;
  readonly #timeoutMs: number;

  constructor(
    private readonly db: Db,
    private readonly settings: Settings,
  ) {
    this.chatModel = settings.BROADSHEET_CHAT_MODEL ?? null;
    this.#timeoutMs = settings.BROADSHEET_MODEL_TIMEOUT * SECOND;
    this.#endpoint = new Endpoint(settings);
    // Local servers need no key, but the SDK insists on one.
    this.#provider = createOpenAI({
      baseURL: settings.OPENAI_BASE_URL,
      apiKey: settings.OPENAI_API_KEY ?? 'none',
      fetch: this.#endpoint.fetch,
    });
  }

  tokensSpentToday(spender: Spender): Promise<number> {
    return tokensSpentToday(this.db, spender);
  }

  forVisitors(): Guard {
    return (this.#visitorsGuard ??= createVisitorsGuard(this));
  }

  listModels(): Promise<string[]> {
    return this.#endpoint.listModels();
  }

  async generate<Schema extends z.ZodType>(
    prompt: Prompt,
    schema: Schema,
    { signal, accept }: { signal?: AbortSignal; accept?: (value: z.output<Schema>) => Promise<string | null> } = {},
  ): Promise<Checked<z.output<Schema>>> {
    const exchange = await this.#open(prompt, signal, schema);
    try {
      let output = '';
      for await (const text of exchange.text) output += text;
      const cut = exchange.rejection();
      if (cut) return { ok: false, reason: cut };
      const checked = checkOutput(output, schema, exchange.system);
      const reason = checked.ok ? await accept?.(checked.value) : checked.reason;
      if (!reason) return checked;
      exchange.reject(reason);
      return { ok: false, reason };
    } finally {
      await exchange.close();
    }
  }

  async *streamSentences(
    prompt: Prompt,
    { signal, verdict }: { signal?: AbortSignal; verdict?: () => string | null } = {},
  ): AsyncGenerator<PlacedDraft> {
    const exchange = await this.#open(prompt, signal);
    const stream = new SentenceStream();
    async function* sentences(): AsyncGenerator<PlacedDraft> {
      for await (const text of exchange.text) yield* stream.push(text);
      yield* stream.end({ isCut: exchange.rejection() !== undefined });
    }
    try {
      let previous = '';
      for await (const sentence of sentences()) {
        const { heading = '', row = '', column = '' } = sentence.place;
        if (repeatsText(`${previous} ${sentence.text} ${heading} ${row} ${column}`, exchange.system))
          return exchange.reject('repeats_system_prompt');
        previous = sentence.text;
        yield sentence;
      }
      if (exchange.rejection()) throw modelFailure({ outcome: 'rejected', reason: 'too_long' });
      const reason = verdict?.();
      if (reason) exchange.reject(reason);
    } finally {
      await exchange.close();
    }
  }

  async embed(model: string, texts: string[], articleIds: string[]): Promise<number[][]> {
    const finish = await this.#beginRecord({
      feature: 'embedding',
      model,
      promptHash: sha256(JSON.stringify(texts)),
      articleIds,
    });
    const timeout = AbortSignal.timeout(this.#timeoutMs);
    const result = await requestEmbeddings(this.#provider, model, texts, timeout).catch((error: unknown) =>
      endOfFailure(error, timeout),
    );
    await finish('vectors' in result ? { outcome: 'ok', inputTokens: result.tokens } : result);
    if ('vectors' in result) return result.vectors;
    throw modelFailure(result);
  }

  /** A request that could leave no record is not made. */
  async #beginRecord(start: CallStart): ReturnType<typeof beginAuditRecord> {
    const { retryAt } = this.#endpoint;
    if (retryAt && retryAt > new Date())
      throw new BroadsheetError('model_failed', 'The endpoint asked us to wait before the next request.', { retryAt });
    const finish = await unlessFull({ settings: this.settings }, () => beginAuditRecord(this.db, start));
    if (!finish)
      throw new BroadsheetError(
        'disk_full',
        'The disk is full, so no model is called: the call could not be recorded.',
      );
    return finish;
  }

  async #open(prompt: Prompt, stop?: AbortSignal, schema?: z.ZodType): Promise<Exchange> {
    if (!this.chatModel)
      throw new BroadsheetError('bad_setting', 'No chat model is set. Name one in BROADSHEET_CHAT_MODEL.');
    const { system, user, hash } = renderPrompt(prompt);
    const { feature, documents, maxOutputTokens } = prompt;
    const responseFormat = schema && {
      type: 'json' as const,
      name: feature,
      schema: z.toJSONSchema(schema, { target: 'draft-7', override: withoutCaps }) as object,
    };
    // `.chat`, because compatible servers have no /responses.
    const model = wrapLanguageModel({
      model: this.#provider.chat(this.chatModel),
      middleware: defaultSettingsMiddleware({ settings: { responseFormat } }),
    });
    const finish = await this.#beginRecord({
      feature,
      model: this.chatModel,
      promptHash: hash,
      articleIds: documents.flatMap(({ articleId }) => articleId ?? []),
    });

    const timeout = AbortSignal.timeout(this.#timeoutMs);
    const hangUp = new AbortController();
    const abortSignal = AbortSignal.any([timeout, hangUp.signal, ...(stop ? [stop] : [])]);
    let end: CallEnd = { outcome: 'cancelled' };
    let usage: Pick<CallEnd, 'inputTokens' | 'outputTokens'> = {};
    let written = 0;
    const { settings } = this;

    async function* text(): AsyncGenerator<string> {
      // No retries by the SDK: each request must have its own record.
      const { fullStream } = streamText({
        model,
        system,
        prompt: user,
        maxOutputTokens,
        temperature: settings.BROADSHEET_MODEL_TEMPERATURE,
        providerOptions: { openai: { reasoningEffort: settings.BROADSHEET_REASONING_EFFORT } },
        maxRetries: 0,
        abortSignal,
        onError: () => {},
      });
      try {
        for await (const part of fullStream) {
          if (part.type === 'error') throw part.error;
          if (part.type === 'text-delta') {
            written += part.text.length;
            if (written > maxOutputTokens * CHARACTERS_PER_TOKEN_AT_MOST) {
              end = { outcome: 'rejected', reason: 'too_long' };
              return;
            }
            yield part.text;
          }
          if (part.type !== 'finish') continue;
          usage = part.totalUsage;
          // A word takes at least one token, and only in a test is every word sure to be counted.
          const isPromptCut = feature === 'test' && usage.inputTokens && usage.inputTokens < user.split(' ').length;
          const finished = isPromptCut ? PROMPT_CUT : endOfFinish(part.finishReason);
          if (!finished) continue;
          end = finished;
          return;
        }
        throw new Error('The reply ended early.');
      } catch (error) {
        end = endOfFailure(error, timeout, stop);
        // A test holds no outside text, so the endpoint's own words can be shown.
        throw modelFailure(end, feature === 'test' ? wordsOfFailure(error, settings.OPENAI_API_KEY) : '');
      }
    }

    return {
      system,
      text: text(),
      reject(reason) {
        if (end.outcome !== 'rejected') end = { outcome: 'rejected', reason };
      },
      rejection: () => (end.outcome === 'rejected' ? end.reason : undefined),
      close: async () => {
        hangUp.abort();
        const wasRefused = end.outcome === 'failed' && written === 0;
        const read = wasRefused ? 0 : system.length + user.length;
        // A model that ran out of time may have spent all its tokens on thinking, which we never see.
        const spent = end.outcome === 'timed_out' ? maxOutputTokens : written / CHARACTERS_PER_TOKEN;
        const { inputTokens = read / CHARACTERS_PER_TOKEN, outputTokens = spent } = usage;
        await finish({ ...end, inputTokens, outputTokens });
        return end;
      },
    };
  }
}
