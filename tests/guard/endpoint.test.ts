import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { PromptGuard } from '@/lib/guard/prompt-guard';
import { testModel } from '@/lib/guard/test-model';
import { useDesk } from '../support/desk';
import { serve } from '../support/site';

const desk = useDesk({}, { workers: false });

async function guardOn(answer) {
  const bodies = [];
  const server = await serve(
    async (request, response) => (bodies.push(await json(request)), answer(response, bodies.at(-1))),
  );
  onTestFinished(server.close);
  return {
    bodies,
    guard: new PromptGuard(desk.db, {
      ...desk.settings,
      BROADSHEET_CHAT_MODEL: 'any',
      OPENAI_BASE_URL: server.url,
      OPENAI_API_KEY: 'sk-secret',
    }),
  };
}
const capped = z.strictObject({ facts: z.array(z.string().max(5)).max(3) });
const tryOut = (guard) => testModel(guard, capped, [{ characters: 23_000, maxOutputTokens: 4000 }]);
const refuse = (response, status, error) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
const stream = (response, chunk) =>
  response.setHeader('content-type', 'text/event-stream').end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
const reply = (content, usage) => ({ choices: [{ index: 0, delta: { content }, finish_reason: 'stop' }], usage });

it('sends no temperature and no caps, and reads content that comes as parts', async () => {
  const content = [
    { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] },
    { type: 'text', text: '{"facts":[]}' },
  ];
  const { guard, bodies } = await guardOn((response) =>
    response
      .setHeader('content-type', 'text/event-stream')
      .end(
        `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason: 'eos' }] })}\n\ndata: [DONE]\n\n`,
      ),
  );
  expect(await tryOut(guard)).toMatch(/^It answered in [\d.]+ s\.$/);
  expect(JSON.stringify(bodies)).not.toMatch(/temperature|maxLength|maxItems/);
});

it("shows the endpoint's own words less the key, and waits as long as it asks", async () => {
  const { guard, bodies } = await guardOn((response) =>
    response.writeHead(429, { 'retry-after': '600' }).end('{"error":{"message":"No quota for sk-secret."}}'),
  );
  await expect(tryOut(guard)).rejects.toThrow('No quota for (your key).');
  await expect(tryOut(guard)).rejects.toMatchObject({ retryAt: expect.any(Date) });
  expect(bodies).toHaveLength(1);
});

it('learns that an Azure deployment wants max_completion_tokens', async () => {
  const message =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  const { guard, bodies } = await guardOn((response, body) =>
    body.max_tokens ? refuse(response, 400, { message }) : stream(response, reply('{"facts":[]}')),
  );
  await expect(tryOut(guard)).rejects.toThrow('sent from now on');
  expect(await tryOut(guard)).toMatch(/^It answered in [\d.]+ s\.$/);
  expect(bodies[1].max_completion_tokens).toBe(4000);
});

it("finds vLLM's short context, and Ollama's silent cut", async () => {
  const vllm = await guardOn((response, { messages, max_tokens: limit }) =>
    JSON.stringify(messages).length / 4 + limit > 8192
      ? refuse(response, 400, { message: "This model's maximum context length is 8192 tokens." })
      : stream(response, reply('{"facts":[]}')),
  );
  await expect(tryOut(vllm.guard)).rejects.toThrow('context is too short');
  const ollama = await guardOn((response) =>
    stream(response, reply('{"facts":[]}', { prompt_tokens: 4096, completion_tokens: 5 })),
  );
  expect(await tryOut(ollama.guard)).toContain('cut the prompt short');
});

it('reads fenced JSON from an endpoint that ignores the response format', async () => {
  const { guard } = await guardOn((response) => stream(response, reply('```json\n{"facts":[]}\n```')));
  expect(await tryOut(guard)).toMatch(/^It answered in [\d.]+ s\.$/);
});

it("waits for the delay in Gemini's body, and names the error in OpenRouter's stream", async () => {
  const gemini = await guardOn((response) =>
    refuse(response, 429, { message: 'Quota', details: [{ retryDelay: '340s' }] }),
  );
  await expect(tryOut(gemini.guard)).rejects.toThrow('429');
  await expect(tryOut(gemini.guard)).rejects.toMatchObject({ retryAt: expect.any(Date) });
  const router = await guardOn((response) =>
    stream(response, { error: { code: 402, message: 'Add credits' }, choices: [] }),
  );
  await expect(tryOut(router.guard)).rejects.toThrow('no credit left (402). It said: Add credits');
});

it("takes Jina's embeddings, which count only total tokens", async () => {
  const { guard } = await guardOn((response) =>
    response.end(JSON.stringify({ data: [{ index: 0, embedding: [1, 2] }], usage: { total_tokens: 3 } })),
  );
  expect(await guard.embed('any', ['text'], [])).toEqual([[1, 2]]);
});

it('sends how much the model is to think only when that is set', async () => {
  const { bodies, guard } = await guardOn((response) => refuse(response, 500, { message: 'No.' }));
  const thinking = new PromptGuard(desk.db, { ...guard.settings, BROADSHEET_REASONING_EFFORT: 'none' });
  const prompt = { feature: 'note', instructions: 'Write.', documents: [], maxOutputTokens: 9 };
  for (const one of [guard, thinking]) await one.generate(prompt, capped).catch(() => {});
  expect(bodies.map((body) => body.reasoning_effort)).toEqual([undefined, 'none']);
});

it('asks Anthropic for its models with the headers that it wants', async () => {
  const server = await serve(({ headers }, response) => {
    if (!headers['x-api-key'] || !headers['anthropic-version']) return refuse(response, 401, {});
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"data": [{"id": "one"}]}');
  });
  onTestFinished(server.close);
  const guard = new PromptGuard(desk.db, {
    ...desk.settings,
    OPENAI_BASE_URL: server.url,
    OPENAI_API_KEY: 'sk-ant-test',
  });
  expect(await guard.listModels()).toEqual(['one']);
});
