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
  const server = await serve(async (request, response) => (bodies.push(await json(request)), answer(response)));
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
  expect(await testModel(guard, capped)).toMatch(/^It answered in [\d.]+ s\.$/);
  expect(JSON.stringify(bodies)).not.toMatch(/temperature|maxLength|maxItems/);
});

it("shows the endpoint's own words less the key, and waits as long as it asks", async () => {
  const { guard, bodies } = await guardOn((response) =>
    response.writeHead(429, { 'retry-after': '600' }).end('{"error":{"message":"No quota for sk-secret."}}'),
  );
  await expect(testModel(guard, capped)).rejects.toThrow('No quota for (your key).');
  await expect(testModel(guard, capped)).rejects.toMatchObject({ retryAt: expect.any(Date) });
  expect(bodies).toHaveLength(1);
});
