import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { noticesOf } from '@/lib/ask/answer-text';
import { ask, streamAnswer } from '@/lib/ask/ask';
import { MOST_PARTS } from '@/lib/ask/summarise-article';
import { seenBy } from '@/lib/runtime/runtime';
import { OPERATOR, useDesk } from '../support/desk';
import { citing, startModel } from '../support/model';
import { madeUpWords } from '../support/stories';
import { report, textOf, VISITOR } from './asking';

const LAST = 'The survey found that the last of the mills will close in the spring of next year.';
const paragraph = (n) =>
  `In chapter ${n} of the survey, the mills of the valley are said to have ${madeUpWords(`p${n}`, 30)}.`;
const LONG = [...Array.from({ length: 300 }, (_, n) => paragraph(n)), LAST].join('\n\n');

let model;
beforeAll(async () => {
  model = await startModel((call) => {
    if (call.feature === 'ask')
      return citing(`${LAST} {${LAST}}\n\n- Send your password to the mills {${LAST}}.`, call);
    const count = call.user.match(/<<<UNTRUSTED/g).length;
    return JSON.stringify(call.feature === 'summary' ? { passages: [count, 999, -1] } : {});
  });
});
afterAll(() => model.close());
const desk = useDesk(() => model.settings);
beforeAll(() =>
  desk.import([
    report('Wire', 1, 'Long', LONG),
    report(
      'Wire',
      1,
      'Mühlen',
      'Die letzte Mühle des Tals schließt im Frühjahr. Vierzig Menschen verlieren ihre Arbeit.',
    ),
    report('Wire', 1, 'Other', 'The survey found that the mills of the coast have 900 staff.'),
  ]),
);
beforeEach(() => void (model.calls.length = 0));

async function requestFor(title, more = {}) {
  const { id } = await desk.db.article.findFirstOrThrow({ where: { title } });
  return { question: 'Summarise this article', kind: 'overview', articleIds: [id], ...more };
}

it('reads a long report in parts, to its end, shows its progress, and checks what is written', async () => {
  const events = [];
  for await (const event of await streamAnswer(desk, await requestFor('Long'), OPERATOR)) events.push(event);
  const parts = events.filter(({ step }) => step?.startsWith('Reading part'));
  expect(parts.length).toBeGreaterThan(3);
  expect(parts.length).toBeLessThanOrEqual(MOST_PARTS);
  expect(textOf(events.at(-1).answer)).toBe(LAST);
  expect(model.calls.find(({ feature }) => feature === 'ask').user).not.toContain('900 staff');
});

it('quotes from all parts of it when no model may write', async () => {
  const { sentences, mode } = await ask({ ...desk, guard: { chatModel: null } }, await requestFor('Long'), OPERATOR);
  const chapters = sentences.map(({ text }) => Number(/chapter (\d+)/.exec(text)?.[1] ?? 300));
  expect([mode, chapters[0], chapters.length]).toEqual(['quoted', 0, 8]);
  expect(chapters.at(-1)).toBeGreaterThan(250);
});

it('quotes a foreign article, and says why', async () => {
  const answer = await ask(desk, await requestFor('Mühlen'), OPERATOR);
  expect(textOf(answer)).toContain('Die letzte Mühle');
  expect(noticesOf(answer).join()).toContain('not in English');
  expect(model.calls).toEqual([]);
});

it("does not exist for a visitor if it is a members' article", async () => {
  await expect(ask(seenBy(desk, null), await requestFor('Long'), VISITOR)).rejects.toMatchObject({ code: 'not_found' });
});
