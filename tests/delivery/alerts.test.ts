import { expect, it } from 'vitest';
import { composeUnsentPart } from '@/lib/delivery/compose';
import { MOST_TRIES, TRIES_IN_ORDER } from '@/lib/delivery/send';
import { listSubscriptions, sendNow } from '@/lib/delivery/subscriptions';
import { leaveLinkState, unsubscribeByLink } from '@/lib/delivery/unsubscribe';
import { followedSearches, followSearch } from '@/lib/reading/followed-searches';
import { useDesk } from '../support/desk';
import { lone, madeUpWords } from '../support/stories';
import { subjectsOf, useSubscriber } from './subscriber';

const desk = useDesk();
const reader = useSubscriber(desk);
const view = async () => (await listSubscriptions(desk.db, reader.person.id))[0];
const skipToLastTry = () =>
  desk.db.message.updateMany({ where: { state: 'waiting' }, data: { tries: MOST_TRIES - 1 } });

async function itemsBehind(link) {
  const { sections } = await composeUnsentPart(desk.db, reader.person, link.split('/').at(-1));
  return sections[0].items;
}

it('loses none of 100 long stories that arrive together, and leads to those that it has no room for', async () => {
  const alert = await reader.add({ query: 'larkspur' });
  await followSearch(desk.db, reader.person.id, { q: '"larkspur"' });
  const subjects = Array.from({ length: 100 }, (_, index) => `burst${index}`);
  const paragraphs = (subject) =>
    [1, 2, 3, 4, 5, 6, 7].map((part) => `Larkspur ${madeUpWords(`${subject} ${part}`, 100)}.`);
  await desk.import(subjects.map((subject) => lone('one', subject, { text: paragraphs(subject).join('\n\n') })));
  expect(await desk.db.passage.count()).toBeGreaterThan(600);

  const items = await reader.deliver(alert);
  const more = items.pop();
  expect(more.title).toBe('And 88 more');
  expect(subjectsOf([...items, ...(await itemsBehind(more.url))])).toEqual(subjects.sort());
  expect((await followedSearches(desk.db, reader.person.id))[0].articleIds).toHaveLength(100);
  await expect(itemsBehind(more.url.slice(0, -1))).rejects.toThrow('cut short');
});

it('lets later messages pass one that is never taken, then gives it up and keeps it to read', async () => {
  const alert = await reader.add({ query: 'tern' });
  reader.receiver.refusedWord = 'poison';
  await desk.import([lone('one', 'tern poison')]);
  for (let tries = 0; tries < TRIES_IN_ORDER; tries += 1) await reader.deliver(alert);
  await desk.import([lone('one', 'tern later')]);
  expect(subjectsOf(await reader.deliver(alert))).toEqual(['later']);

  await skipToLastTry();
  await reader.deliver(alert);
  const { pausedBecause, deliveries } = await view();
  expect(pausedBecause).toBeNull();
  expect(deliveries).toMatchObject([{ state: 'sent' }, { state: 'dropped', lastError: 'The receiver answered 500.' }]);
  expect(subjectsOf(await itemsBehind(deliveries[1].path))).toEqual(['poison']);
});

it('pauses only when two messages have been refused for a day, and then loses neither', async () => {
  const alert = await reader.add({ query: 'gull' });
  reader.receiver.status = 503;
  for (const subject of ['gull first', 'gull second']) {
    expect((await view()).pausedBecause).toBeNull();
    await desk.import([lone('one', subject)]);
    await reader.deliver(alert);
    await desk.db.message.updateMany({ where: { tries: 1 }, data: { tries: MOST_TRIES - 1 } });
    await reader.deliver(alert);
  }
  expect((await view()).pausedBecause).toBeNull();
  await desk.db.message.updateMany({ data: { createdAt: new Date(Date.now() - 25 * 3_600_000) } });
  await reader.deliver(alert);
  expect((await view()).pausedBecause).toBe('The receiver answered 503.');

  reader.receiver.status = 200;
  await sendNow(desk, reader.person, alert.id);
  expect(subjectsOf(await reader.deliver(alert))).toEqual(['first', 'second', 'test']);
});

it('never calls a cut link unsubscribed, and lets a whole one be used twice', async () => {
  const { id } = await reader.add({ query: 'wren' });
  const { leaveKey } = await desk.db.subscription.findUniqueOrThrow({ where: { id } });
  const cutKey = leaveKey.slice(0, -3);
  await expect(unsubscribeByLink(desk, cutKey)).rejects.toMatchObject({ code: 'not_found' });
  expect(await leaveLinkState(desk.db, cutKey)).toBe('unknown');
  expect(await leaveLinkState(desk.db, leaveKey)).toBe('alert');

  await unsubscribeByLink(desk, leaveKey);
  await unsubscribeByLink(desk, leaveKey);
  expect(await leaveLinkState(desk.db, leaveKey)).toBe('ended');
  expect(await view()).toBeUndefined();
});

it('tells a story by the report that matches, and by its sentence that does', async () => {
  const alert = await reader.add({ query: 'sandgrouse' });
  const first = lone('one', 'wirecopy', { text: `${madeUpWords('wire', 150)}.` });
  const text = `${first.text} Then came a sandgrouse.`;
  await desk.import([first]);
  await desk.import([{ ...lone('two', 'retold'), text }]);
  expect(
    await desk.db.story.count({
      where: { articles: { some: { title: { contains: 'retold' } } }, AND: { articles: { some: { url: first.url } } } },
    }),
  ).toBe(1);
  expect(await reader.deliver(alert)).toMatchObject([
    { title: expect.stringContaining('retold'), summary: 'Then came a sandgrouse.' },
  ]);
});

it('refuses a person the same alert or digest twice, and lets a program repeat one', async () => {
  const add = (request) => reader.add(request, { once: true });
  const distinct = [
    { query: 'avocet' },
    { query: 'avocet stilt' },
    { query: 'avocet', channel: 'slack' },
    { query: 'avocet', url: `${reader.receiver.url}/other` },
    { about: 'edits' },
    { publishers: 3 },
    { publishers: 4 },
    { kind: 'digest' },
    { kind: 'digest', at: '18:00' },
    { kind: 'digest', every: 'week' },
    { kind: 'digest', every: 'week', on: 'friday' },
  ];
  for (const request of distinct) await add(request);
  for (const request of [...distinct, { query: ' Avocet ' }, { kind: 'digest', on: 'friday' }])
    await expect(add(request)).rejects.toThrow('You have this one already');
  await reader.add({ query: 'avocet' });
  expect(await listSubscriptions(desk.db, reader.person.id)).toHaveLength(distinct.length + 1);
});
