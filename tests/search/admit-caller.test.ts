import { afterAll, beforeAll, expect, it } from 'vitest';
import { hasBudget } from '@/lib/guard/budget';
import { instructions } from '@/lib/guard/instructions';
import { MOST_VISITORS_AT_ONCE } from '@/lib/guard/visitors-guard';
import { QUEUE_LIMITS } from '@/lib/models/model-queue';
import { admitCaller } from '@/lib/search/admit-caller';
import { scriptedModels } from '../models/scripted-models';
import { useDesk } from '../support/desk';
import { startModel } from '../support/model';

let model;
beforeAll(async () => {
  model = await startModel(() => 'It is out [1].');
});
afterAll(() => model.close());
const desk = useDesk(() => model.settings, { workers: false });

const VISITOR = { person: null, address: 'outside' };
const MEMBER = { person: { id: 'ada', role: 'reader' }, address: 'outside' };
const PROMPT = { feature: 'ask', instructions: instructions`Answer.`, documents: [], maxOutputTokens: 100 };

async function startAnswer(caller) {
  const { guard } = await admitCaller(desk, 'ask', caller);
  const sentences = guard.streamSentences(PROMPT);
  await sentences.next();
  return sentences;
}

it("refuses a visitor's question at the door of a full queue, and admits a member's and a search", async () => {
  const context = { ...desk, models: scriptedModels().models };
  const { models } = await admitCaller(context, 'ask', VISITOR);
  const calls = Array.from({ length: QUEUE_LIMITS.visitor.each + 2 }, () =>
    models.run('reranking', ['hang'], 'person'),
  );
  await expect(Promise.race(calls)).rejects.toMatchObject({ code: 'busy' });
  await expect(admitCaller(context, 'ask', VISITOR)).rejects.toMatchObject({ code: 'busy' });
  await admitCaller(context, 'search', VISITOR);
  await admitCaller(context, 'ask', MEMBER);
});

it("keeps the second half of the day's tokens for members", async () => {
  await (await startAnswer(VISITOR)).return();
  const spent = await desk.guard.tokensSpentToday('answers');
  async function isServed(caller, BROADSHEET_DAILY_TOKENS) {
    const context = { ...desk, settings: { ...desk.settings, BROADSHEET_DAILY_TOKENS } };
    return hasBudget(await admitCaller(context, 'ask', caller), 'answers');
  }
  expect(await isServed(VISITOR, 2 * spent + 2)).toBe(true);
  expect(await isServed(VISITOR, 2 * spent)).toBe(false);
  expect(await isServed(MEMBER, 2 * spent)).toBe(true);
});

it('writes for only so many visitors at once, and for members regardless', async () => {
  const underWay = [];
  while (underWay.length < MOST_VISITORS_AT_ONCE) underWay.push(await startAnswer(VISITOR));
  await expect(startAnswer(VISITOR)).rejects.toMatchObject({ code: 'model_failed' });
  underWay.push(await startAnswer(MEMBER));
  for (const sentences of underWay) await sentences.return();
  await (await startAnswer(VISITOR)).return();
});
