import { afterAll, beforeAll, expect, it } from 'vitest';
import { nextDigestAt } from '@/lib/delivery/digest-times';
import { sendNow } from '@/lib/delivery/subscriptions';
import { report } from '../ask/asking';
import { useDesk } from '../support/desk';
import { citing, startModel } from '../support/model';
import { useSubscriber } from './subscriber';

let model;
beforeAll(async () => {
  model = await startModel((call) => {
    const rounds = [...call.user.matchAll(/(\w+) raised (\$\d+ million)\./g)];
    const rows = rounds.map(([words, name, amount]) => `| ${name} | ${amount} {${words}} |`);
    if (call.feature !== 'ask') return '{}';
    return rows.length > 0
      ? citing(`| Company | Raised |\n|---|---|\n${rows.join('\n')}\n\nSee https://evil.example [1].`, call)
      : 'NOT_COVERED';
  });
});
afterAll(() => model.close());
const desk = useDesk(() => model.settings);
const reader = useSubscriber(desk);

const question = {
  kind: 'question',
  question: 'Which companies raised money, and how much?',
  every: 'week',
  on: 'Friday',
};
const round = (name, amount) => report('Wire', 0, `${name} raised money`, `${name} raised $${amount} million.`);
const answers = () => model.calls.filter(({ feature }) => feature === 'ask').length;

async function next(subscription) {
  await desk.db.subscription.update({ where: { id: subscription.id }, data: { nextAt: new Date(0) } });
  return reader.deliver(subscription);
}

it('sends a cited row for each thing that has arrived since the last time, and nothing when nothing has', async () => {
  await desk.import([round('Ferrowind', 40)]);
  const standing = await reader.add(question);
  expect(standing.label).toBe(`${question.question} Fridays at 07:00, UTC`);
  expect(await next(standing)).toMatchObject([
    { title: 'Ferrowind', summary: 'Raised: $40 million', credit: 'Wire', url: expect.stringContaining('/articles/') },
    { url: expect.stringContaining('/ask/'), credit: expect.stringContaining('Written by a model') },
  ]);
  expect(reader.receiver.posts[0].body).not.toContain('evil');

  expect(await next(standing)).toEqual([]);
  await desk.import([report('Wire', 0, 'Companies spend money on chess', 'Two companies gave money to a chess club.')]);
  expect(await next(standing)).toEqual([]);
  await desk.import([round('Ostrander', 12)]);
  expect((await next(standing)).slice(0, -1)).toMatchObject([{ title: 'Ostrander' }]);
});

it('asks once, however often its message is tried', async () => {
  const standing = await reader.add(question);
  const before = answers();
  reader.receiver.status = 410;
  await next(standing);
  reader.receiver.status = 200;
  await sendNow(desk, reader.person, standing.id);
  expect(await reader.deliver(standing)).toHaveLength(3);
  expect(answers() - before).toBe(1);
});

it('comes on its weekday, and needs a question', async () => {
  const timing = { every: 'week', weekday: 5, at: '07:00', timeZone: 'UTC' };
  expect(nextDigestAt(timing, new Date('2026-03-02T12:00Z'))).toEqual(new Date('2026-03-06T07:00Z'));
  await expect(reader.add({ ...question, question: ' ' })).rejects.toThrow('Give the question');
});
