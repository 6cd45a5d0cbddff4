import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { noticesOf } from '@/lib/ask/answer-text';
import { ask, streamAnswer } from '@/lib/ask/ask';
import { uiStreamResponse } from '@/lib/ask/ui-stream';
import { PromptGuard } from '@/lib/guard/prompt-guard';
import { OPERATOR, useDesk } from '../support/desk';
import { chunk, startModel } from '../support/model';
import { citationsIn, HERON, textOf, VISITOR } from './asking';

const question = 'What is the context window of Heron 2?';
const TRUE = 'The context window of Heron 2 is 256K tokens';
const never = new Promise(() => {});

let model;
let reply;
let plan;
beforeAll(
  async () =>
    void (model = await startModel(({ feature }) => (feature === 'ask' ? reply : feature === 'plan' ? plan : '{}'))),
);
afterAll(() => model.close());

const prompts = () => model.calls.filter(({ feature }) => feature === 'ask');

const desk = useDesk(() => model.settings);
const withSettings = (settings) => ({ ...desk, settings: { ...desk.settings, ...settings } });

beforeAll(() =>
  desk.import([
    HERON,
    { url: 'https://glass.example/', title: 'Glazing', text: 'A robot fitted each window of the tower in a day.' },
  ]),
);
beforeEach(() => {
  reply = `${TRUE} [1].`;
  plan = '{"searches":[]}';
  model.calls.length = 0;
});

function expectQuotes(answer, fallback) {
  expect(answer).toMatchObject({ status: 'answered', mode: 'quoted', context: { fallback } });
  expect(textOf(answer)).toContain('256,000');
}

it('shows what the passage supports, with its words, and counts the rest', async () => {
  reply = `${TRUE} [1]. Heron 2 costs $30 per million tokens [1]. Zorblax released Heron 2 [1].`;
  const answer = await ask(desk, { question }, OPERATOR);
  expect(answer).toMatchObject({ mode: 'written', withheld: 2, sentences: [{ text: `${TRUE}.` }] });
  expect(citationsIn(answer)).toMatchObject([{ n: 1, quote: 'Heron 2 has a context window of 256,000 tokens.' }]);
  expect(noticesOf(answer)).toContainEqual(expect.stringMatching(/^2 statements could not be confirmed/));
});

it("runs the model's searches beside the question, and at most four", async () => {
  plan = JSON.stringify({ searches: ['robot glazing tower', 'b', 'c', 'd', 'e'] });
  const events = [];
  for await (const event of await streamAnswer(desk, { question: 'What does Heron 2 cost?' }, OPERATOR))
    events.push(event);
  expect(events[0].searches).toEqual(['What does Heron 2 cost?', 'robot glazing tower', 'b', 'c', 'd']);
  expect(prompts()[0].user).toMatch(/Publisher: Larkspur Labs\nDate: [^]*tower/);
});

it.each([500, 'not JSON'])('writes although the plan is %s', async (given) => {
  plan = given;
  expect((await ask(desk, { question }, OPERATOR)).mode).toBe('written');
});

it('goes straight to quotes when the plan runs out of time', async () => {
  plan = [never];
  const guard = new PromptGuard(desk.db, { ...desk.settings, BROADSHEET_MODEL_TIMEOUT: 1 });
  expectQuotes(await ask({ ...desk, guard }, { question }, OPERATOR), 'model_failed');
  expect(prompts()).toEqual([]);
});

it('keeps the prompt within its budget', async () => {
  const long = (n) => ({
    url: `https://long.example/${n}`,
    title: `Gannet ${n}`,
    text: `Gannet report ${n}. ${`The word is w${n}x. `.repeat(60)}`,
  });
  await desk.import(Array.from({ length: 12 }, (_, n) => long(n)));
  await ask(
    withSettings({ BROADSHEET_PROMPT_CHARACTERS: 6000 }),
    { question: 'What is in the Gannet report?' },
    OPERATOR,
  );
  expect(prompts()[0].user.length).toBeGreaterThan(4000);
  expect(prompts()[0].user.length).toBeLessThanOrEqual(6000);
});

it('puts no quote in the place of a sentence that could not be confirmed', async () => {
  reply = 'Heron 2 costs $3 per million tokens [1]. Heron 2 has a context window of 999,000 tokens [1].';
  const { sentences } = await ask(desk, { question }, OPERATOR);
  expect(sentences).toMatchObject([{ text: 'Heron 2 costs $3 per million tokens.' }]);
});

describe('a reply with no citations', () => {
  it('is cited to the passage that bears it out, and checked as strictly', async () => {
    reply = `${TRUE}. Heron 2 costs $30 per million tokens.`;
    const answer = await ask(desk, { question }, OPERATOR);
    expect(answer).toMatchObject({ mode: 'written', withheld: 1, sentences: [{ text: `${TRUE}.` }] });
    expect(citationsIn(answer)).toMatchObject([{ url: HERON.url, quote: expect.stringContaining('256,000') }]);
  });

  it('is not what an uncited remark after a cited sentence counts as', async () => {
    reply = `${TRUE} [1].\nThe launch party had a brass band.`;
    expect(await ask(desk, { question }, OPERATOR)).toMatchObject({ withheld: 1, sentences: [{ text: `${TRUE}.` }] });
  });
});

it('gives the model the exchange before a follow-up', async () => {
  const { id } = await ask(desk, { question }, OPERATOR);
  await ask(desk, { question: 'What does it cost?', after: id }, OPERATOR);
  expect(prompts()[1].user).toContain(question);
  expect(prompts()[1].user).toContain(TRUE);
  expect(model.calls.map(({ feature }) => feature)).toEqual(['plan', 'ask', 'plan', 'ask']);
  expect(model.calls[2].user).toContain(question);
});

describe('refusal', () => {
  it('comes before the model is asked to write', async () => {
    const answer = await ask(desk, { question: 'What is the context window of Heron 3?' }, OPERATOR);
    expect([answer.status, prompts()]).toEqual(['not_covered', []]);
  });

  it.each(['NOT_COVERED', 'The passages do not say who designed it.'])('follows the reply "%s"', async (words) => {
    reply = words;
    expect(await ask(desk, { question }, OPERATOR)).toMatchObject({ status: 'not_covered', withheld: 0 });
  });
});

describe('falling back to quotes', () => {
  it.each([
    ['every sentence is withheld', 'Heron 2 has a context window of 999,000 tokens [1].', 'all_withheld'],
    ['a false sentence only sounds like a refusal', 'Its context window does not include images [1].', 'all_withheld'],
    ['the reply is a bare figure, which the passage gives of something else', '$3 [1]', 'all_withheld'],
    ['the model fails', 500, 'model_failed'],
    ['the model says nothing', '', 'model_failed'],
  ])('happens when %s', async (_, given, fallback) => {
    reply = given;
    expectQuotes(await ask(desk, { question }, OPERATOR), fallback);
  });

  it("happens once the day's tokens are spent", async () => {
    const context = withSettings({ BROADSHEET_DAILY_TOKENS: (await desk.guard.tokensSpentToday('answers')) + 1 });
    expect((await ask(context, { question }, OPERATOR)).mode).toBe('written');
    expectQuotes(await ask(context, { question }, OPERATOR), 'budget');
    expect(prompts()).toHaveLength(1);
  });

  it('can be set for visitors alone', async () => {
    const context = withSettings({ BROADSHEET_VISITOR_ANSWERS: 'quoted' });
    expectQuotes(await ask(context, { question }, VISITOR), 'visitor');
    expect(model.calls).toEqual([]);
    expect((await ask(context, { question }, OPERATOR)).mode).toBe('written');
    expect((await ask(desk, { question }, VISITOR)).mode).toBe('written');
  });
});

describe('streaming', () => {
  it('gives sources, then a sentence while the model writes, and hangs up when stopped', async () => {
    reply = [`${TRUE} [1]. It costs`, never];
    const saved = await desk.db.answer.count();
    const stop = new AbortController();
    const types = [];
    for await (const { type } of await streamAnswer(desk, { question }, OPERATOR, stop.signal)) {
      types.push(type);
      if (type === 'sentence') stop.abort();
    }
    expect(types).toEqual(['searches', 'sources', 'sentence']);
    await expect.poll(() => prompts()[0].hungUp).toBe(true);
    expect(await desk.db.answer.count()).toBe(saved);
  });

  it('sends a page only the sentences that passed', async () => {
    reply = [`${TRUE} [`, '1]. Heron 2 has a context window of 999,', '000 tokens [1].'];
    const body = await uiStreamResponse(await streamAnswer(desk, { question }, OPERATOR), String).text();
    expect(body).toContain(JSON.stringify({ type: 'text-delta', id: 'answer', delta: `${TRUE}. [1]` }));
    expect(body).not.toContain('999,');
  });

  it('gives no quotes to a reader who stopped before the first sentence', async () => {
    const stop = new AbortController();
    reply = () => stop.abort();
    const types = [];
    for await (const { type } of await streamAnswer(desk, { question }, OPERATOR, stop.signal)) types.push(type);
    expect(types).toEqual(['searches', 'sources']);
  });

  it('keeps what passed when the reply breaks off, and says so', async () => {
    reply = (response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(chunk(`${TRUE} [1]. It co`));
    const answer = await ask(desk, { question }, OPERATOR);
    expect(answer).toMatchObject({ mode: 'written', sentences: [{ text: `${TRUE}.` }], context: { cutShort: true } });
  });

  it('hangs up on a model that goes round in circles', async () => {
    reply = [`${TRUE} [1]. `.repeat(20), never];
    expect((await ask(desk, { question }, OPERATOR)).sentences).toHaveLength(1);
    await expect.poll(() => prompts()[0].hungUp).toBe(true);
  });
});

it('says that an answer was cut at the token limit, and leaves out its unfinished sentence', async () => {
  reply = (response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(`${chunk(`${TRUE} [1]. Heron 2 has a context window [1]`, 'length')}data: [DONE]\n\n`);
  const answer = await ask(desk, { question }, OPERATOR);
  expect(answer.sentences).toMatchObject([{ text: `${TRUE}.` }]);
  expect(noticesOf(answer)).toContainEqual(expect.stringContaining('may be incomplete'));
});
