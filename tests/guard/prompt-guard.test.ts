import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { requireBackgroundBudget } from '@/lib/guard/budget';
import { instructions } from '@/lib/guard/instructions';
import { PromptGuard } from '@/lib/guard/prompt-guard';
import { useDesk } from '../support/desk';
import { chunk, startModel } from '../support/model';

let model, reply, vectors;
beforeAll(
  async () =>
    void (model = await startModel(
      (call) => reply(call),
      () => vectors,
    )),
);
afterAll(() => model.close());
const desk = useDesk(() => model.settings, { workers: false });

const never = new Promise(() => {});
const schema = z.strictObject({ note: z.string().max(500) });
const prompt = {
  feature: 'note',
  instructions: instructions`Write one plain sentence on why this story matters to an analyst.`,
  documents: [{ label: 'article', text: 'The word is marmalade.', articleId: 'a1' }],
  maxOutputTokens: 100,
};
const audit = () => desk.db.modelCall.findMany({ include: { result: true }, orderBy: { id: 'desc' } });
const lastEnd = async () => (await audit())[0].result;
const generate = (answer, options) => ((reply = () => answer), desk.guard.generate(prompt, schema, options));
const stream = (answer, options) => (
  (reply = () => answer),
  desk.guard.streamSentences({ ...prompt, feature: 'ask' }, options)
);
const raw =
  (body, type = 'text/event-stream') =>
  (response) =>
    response.writeHead(200, { 'content-type': type }).end(body);
const hangsUp = () => expect.poll(() => model.calls.at(-1).hungUp, { timeout: 10_000 }).toBe(true);

// Whatever a test did: each request has one ended record, and neither the prompt nor the key was kept.
afterEach(async () => {
  const records = await audit();
  expect(records.filter(({ result }) => result)).toHaveLength(model.calls.length);
  expect(JSON.stringify([records, desk.logs])).not.toMatch(/marmalade|sk-loopback/);
});

describe('structured output', () => {
  it('sends text and a strict schema, and no tools', async () => {
    expect(await generate('{"note": "Fine."}')).toEqual({ ok: true, value: { note: 'Fine.' } });
    const { body, system, user } = model.calls.at(-1);
    expect(Object.keys(body).filter((key) => /tool|function|search/.test(key))).toEqual([]);
    expect(body.response_format.json_schema).toMatchObject({ strict: true, schema: { additionalProperties: false } });
    expect([system.includes('marmalade'), user.includes('marmalade')]).toEqual([false, true]);
    expect((await audit())[0]).toMatchObject({
      feature: 'note',
      articleIds: ['a1'],
      result: { outcome: 'ok', inputTokens: 100 },
    });
  });

  it('begins the record before the request', async () => {
    let during;
    reply = async () => (([during] = await audit()), '{"note": ""}');
    await desk.guard.generate(prompt, schema);
    expect(during).toMatchObject({ model: 'loopback', result: null });
  });

  it('reads JSON out of reasoning and code fences', async () => {
    expect(await generate('<think>Hm.</think>\n```json\n{"note": "Fine."}\n```')).toMatchObject({ ok: true });
  });

  it.each([
    ['not_json', 'Sure! {"note": "Fine."}'],
    ['schema_unrecognized_keys', '{"note": "Fine.", "rank": 1}'],
    ['schema_too_big', JSON.stringify({ note: 'a'.repeat(501) })],
    ['repeats_system_prompt', JSON.stringify({ note: prompt.instructions })],
    ['repeats_system_prompt', `{"note": "${prompt.instructions.replaceAll(' ', '\\u0020')}"}`],
    ['too_long', ['{"note": "Fine."}', ' '.repeat(1000), never]],
    ['content_filter', raw(chunk('{"note": "Fine."}', 'content_filter'))],
    ['tool_calls', raw(chunk('{"note": "Fine."}', 'tool_calls'))],
  ])('discards the whole output for %s', async (reason, answer) => {
    expect(await generate(answer)).toEqual({ ok: false, reason });
    expect(await lastEnd()).toMatchObject({ outcome: 'rejected', reason });
  });

  it("records the caller's own reason to reject", async () => {
    await generate('{"note": "Fine."}', { accept: () => 'unsupported' });
    expect(await lastEnd()).toMatchObject({ outcome: 'rejected', reason: 'unsupported' });
  });
});

describe('failures', () => {
  it.each([
    ['a refused key', 401, 'http_401', /Check OPENAI_API_KEY\.$/],
    ['a server error', 500, 'http_500', /answered 500\.$/],
    ['a stream that ends early', raw(chunk('{"note": "Fine."}')), 'bad_reply', /cut short/],
    [
      'a connection that breaks',
      (response) => response.write(chunk('{'), () => response.destroy()),
      'bad_reply',
      /cut short/,
    ],
    ['a web page', raw('<html>Sign in</html>', 'text/html'), 'bad_reply', /not in the OpenAI format/],
    ['no reply', (response) => response.destroy(), 'unreachable', /could not be reached/],
  ])('explains %s', async (_, answer, reason, advice) => {
    await expect(generate(answer)).rejects.toThrow(advice);
    expect(await lastEnd()).toMatchObject({ outcome: 'failed', reason });
  });

  it('hangs up on a model that takes too long', async () => {
    reply = () => ['{', never];
    const hasty = new PromptGuard(desk.db, { ...desk.settings, BROADSHEET_MODEL_TIMEOUT: 1 });
    await expect(hasty.generate(prompt, schema)).rejects.toThrow(/took too long/);
    expect(await lastEnd()).toMatchObject({ outcome: 'timed_out' });
    await hangsUp();
  });
});

describe('streamed sentences', () => {
  const unfinished = ['It is fast [1]. It is ', never];

  it('gives a sentence before the reply ends, and hangs up when the reader leaves', async () => {
    const sentences = stream(unfinished);
    expect((await sentences.next()).value).toMatchObject({ text: 'It is fast.', cites: [1] });
    await sentences.return();
    expect(await lastEnd()).toMatchObject({ outcome: 'cancelled' });
    await hangsUp();
  });

  it('hangs up when it is cancelled while waiting', async () => {
    const stop = new AbortController();
    const sentences = stream(unfinished, { signal: stop.signal });
    await sentences.next();
    const waiting = sentences.next();
    stop.abort();
    await expect(waiting).rejects.toThrow(/stopped/);
    expect(await lastEnd()).toMatchObject({ outcome: 'cancelled' });
    await hangsUp();
  });

  it('ends before a sentence that repeats the system prompt', async () => {
    const shown = [];
    for await (const { text } of stream(`It is fast [1]. ${prompt.instructions} [1] It is cheap [1].`))
      shown.push(text);
    expect(shown).toEqual(['It is fast.']);
    expect(await lastEnd()).toMatchObject({ outcome: 'rejected', reason: 'repeats_system_prompt' });
  });
});

describe('remote embeddings', () => {
  const embed = (data) => ((vectors = data), desk.guard.embed('remote', ['marmalade', 'toast'], ['a1']));

  it('puts vectors back in the order of their texts', async () => {
    expect(
      await embed([
        { index: 1, embedding: [0, 1] },
        { index: 0, embedding: [1, 0] },
      ]),
    ).toEqual([
      [1, 0],
      [0, 1],
    ]);
  });

  it.each([
    ['too few', [{ index: 0, embedding: [1] }]],
    ['of two sizes', [{ embedding: [1] }, { embedding: [1, 2] }]],
  ])('refuses vectors that are %s', async (_, data) => {
    await expect(embed(data)).rejects.toMatchObject({ code: 'model_failed' });
    expect(await lastEnd()).toMatchObject({ outcome: 'failed' });
  });
});

it('puts background work off once the tokens that it recorded reach the budget', async () => {
  await generate('{"note": "Fine."}');
  const spent = await desk.guard.tokensSpentToday('background');
  const within = (BROADSHEET_DAILY_TOKENS) =>
    requireBackgroundBudget({ ...desk, settings: { BROADSHEET_DAILY_TOKENS } });
  expect(spent).toBeGreaterThanOrEqual(120);
  await within(spent + 1);
  await expect(within(spent)).rejects.toMatchObject({ retryAt: expect.any(Date) });
});

it.each([
  "UPDATE model_calls SET model = 'other'",
  'DELETE FROM model_calls',
  "UPDATE model_call_outcomes SET outcome = 'ok'",
  'TRUNCATE model_call_outcomes',
])('refuses %s', (statement) => expect(desk.database.pool.query(statement)).rejects.toThrow(/append-only/));

it('counts thinking that is only in the total', async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 900 };
  await generate(
    raw(`${chunk('{"note": "Fine."}', 'stop')}data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`),
  );
  expect(await lastEnd()).toMatchObject({ outcome: 'ok', inputTokens: 100, outputTokens: 800 });
});

it('does not count a call that timed out as free', async () => {
  reply = () => [never];
  const hasty = new PromptGuard(desk.db, { ...desk.settings, BROADSHEET_MODEL_TIMEOUT: 1 });
  await expect(hasty.generate(prompt, schema)).rejects.toThrow('took too long');
  const { inputTokens, outputTokens } = await lastEnd();
  expect(inputTokens).toBeGreaterThan(50);
  expect(outputTokens).toBe(prompt.maxOutputTokens);
});

it('holds visitors to a budget that counts calls on members’ articles', async () => {
  await desk.import([{ url: 'https://paid.example/', title: 'Paid', text: 'For members.' }]);
  const { id: articleId } = await desk.db.article.findFirst();
  const before = await desk.guard.tokensSpentToday('background');
  reply = () => '{"note": "Fine."}';
  await desk.guard.generate({ ...prompt, documents: [{ ...prompt.documents[0], articleId }] }, schema);
  expect(await desk.guard.forVisitors().tokensSpentToday('background')).toBe(before + 120);
});
