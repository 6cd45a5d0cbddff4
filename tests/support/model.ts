import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { serve } from './site';

interface RequestBody {
  model: string;
  messages?: { role: string; content: string }[];
  input?: string[];
  response_format?: { json_schema?: { name?: string; strict?: boolean; schema?: unknown } };
  [field: string]: unknown;
}

export interface ModelCall {
  feature: 'plan' | 'ask' | 'mend' | 'summary' | 'note' | 'extraction' | 'test' | 'embedding';
  system: string;
  user: string;
  body: RequestBody;
  authorization?: string;
  /** The client closed the connection before the reply had ended. */
  hungUp: boolean;
}

/**
 * Text; or pieces streamed in order, where a promise holds the stream until it resolves (to more text, or to nothing);
 * or an HTTP status; or a function that writes a reply of its own.
 */
export type Reply = string | (string | Promise<unknown>)[] | number | ((response: ServerResponse) => void);

export interface Model {
  url: string;
  calls: ModelCall[];
  /** Settings that make this the chat model. */
  settings: { BROADSHEET_CHAT_MODEL: string; OPENAI_BASE_URL: string; OPENAI_API_KEY: string };
  close(): Promise<void>;
}

/** Turns each `{some words}` of a reply into the mark of the prompt's first passage that has them. */
export function citing(reply: string, { user }: ModelCall): string {
  const passages = [...user.matchAll(/<<<UNTRUSTED_DOCUMENT (\[\d+\])[^\n]*\n([^]*?)<<<END_/g)];
  return reply.replace(/\{([^{}"]+)\}/g, (_, words) => passages.find(([, , text]) => text?.includes(words))?.[1] ?? '');
}

const DIMENSIONS = 64;

/** A bag of hashed words, so that texts which share words lie near each other. */
export function embeddingOf(text: string): number[] {
  const vector = Array.from({ length: DIMENSIONS }, () => 0.01);
  for (const word of text.toLowerCase().match(/\w+/g) ?? []) {
    const place = [...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65_521, 0) % DIMENSIONS;
    vector[place] = (vector[place] ?? 0) + 1;
  }
  return vector;
}

/** One server-sent event of a streamed chat reply. */
export function chunk(content: string, finishReason: string | null = null, promptTokens = 100): string {
  const usage = finishReason
    ? { prompt_tokens: promptTokens, completion_tokens: 20, total_tokens: promptTokens + 20 }
    : null;
  const choices = [{ index: 0, delta: { content }, finish_reason: finishReason }];
  return `data: ${JSON.stringify({ id: 'reply', object: 'chat.completion.chunk', choices, usage })}\n\n`;
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

async function send(reply: Reply, call: ModelCall, response: ServerResponse): Promise<void> {
  if (typeof reply === 'function') return reply(response);
  // Like real endpoints, an error repeats the key that it was given.
  if (typeof reply === 'number') return sendJson(response, reply, { error: { message: `No: ${call.authorization}` } });
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  for (const piece of typeof reply === 'string' ? [reply] : reply) {
    const text = await piece;
    if (typeof text === 'string') response.write(chunk(text));
  }
  // A test of the model checks this count against its prompt.
  const promptTokens = call.feature === 'test' ? call.user.length / 2 : undefined;
  response.end(`${chunk('', 'stop', promptTokens)}data: [DONE]\n\n`);
}

/** An OpenAI-compatible endpoint on loopback. `embed` may replace the `data` of an embeddings reply. */
export async function startModel(
  reply: (call: ModelCall) => Reply | Promise<Reply>,
  embed = (texts: string[]): unknown[] => texts.map((text, index) => ({ index, embedding: embeddingOf(text) })),
): Promise<Model> {
  const calls: ModelCall[] = [];
  const server = await serve(async (request, response) => {
    const body = (await json(request).catch(() => null)) as RequestBody | null;
    if (!body) return sendJson(response, 400, {});
    const said = (...roles: string[]): string => body.messages?.find(({ role }) => roles.includes(role))?.content ?? '';
    const feature = body.input ? 'embedding' : (body.response_format?.json_schema?.name ?? 'ask');
    const call: ModelCall = {
      feature: feature as ModelCall['feature'],
      system: said('system', 'developer'),
      user: said('user'),
      body,
      authorization: request.headers.authorization,
      hungUp: false,
    };
    calls.push(call);
    response.on('close', () => (call.hungUp = !response.writableEnded));
    if (body.input) sendJson(response, 200, { data: embed(body.input), usage: { prompt_tokens: body.input.length } });
    else await send(await reply(call), call, response);
  });
  const url = `${server.url}/v1`;
  const settings = { BROADSHEET_CHAT_MODEL: 'loopback', OPENAI_BASE_URL: url, OPENAI_API_KEY: 'sk-loopback-test-key' };
  return { url, calls, settings, close: server.close };
}
