import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { composeUnsentPart } from '@/lib/delivery/compose';
import { confirmDelivery } from '@/lib/delivery/send';
import { listSubscriptions, sendNow } from '@/lib/delivery/subscriptions';
import { useDesk } from '../support/desk';
import { serve } from '../support/site';
import { lone } from '../support/stories';
import { useSubscriber } from './subscriber';

const desk = useDesk();
const reader = useSubscriber(desk);
const BAIT = '<users/all> <at>all</at> @everyone *loud* [win](bait.example)';

/** `answer` gives the status, the headers and the body of the reply to a post. */
async function alertAt(path, query, answer = () => [200]) {
  const posts = [];
  const server = await serve(async (request, response) => {
    posts.push(await json(request));
    const [status, headers, body] = answer(posts.at(-1));
    response.writeHead(status, headers).end(body);
  });
  onTestFinished(server.close);
  return { posts, ...(await reader.add({ query, channel: 'slack', url: server.url + path })) };
}
const deliveries = async () => (await listSubscriptions(desk.db, reader.person.id))[0].deliveries;
const tryNow = async ({ id }) => confirmDelivery(desk, id, (await sendNow(desk, reader.person, id)).messageId);

it.each([
  ['discord', '/api/webhooks/12/token', (body) => body.content.length <= 2000 && body.allowed_mentions],
  ['google', '/v1/spaces/AAA/messages?key=k', (body) => Object.keys(body).join() === 'text'],
  ['teams', '/workflows/1/triggers/manual/paths/invoke', (body) => body.attachments[0].content.type === 'AdaptiveCard'],
  ['mattermost', `/hooks/${'a'.repeat(26)}`, (body) => body.text.startsWith('**')],
  ['slack', '/services/T/B/key', (body) => body.unfurl_links === false],
])('sends %s what it accepts, with no mention or link of an outsider', async (word, path, accepts) => {
  const alert = await alertAt(path, word, (body) => [accepts(body) ? 200 : 400]);
  await desk.import([lone('one', word, { title: `On ${word} ${BAIT}` })]);
  await reader.deliver(alert);
  expect(await deliveries()).toMatchObject([{ state: 'sent' }]);
  const sent = JSON.stringify(alert.posts);
  expect(sent).toContain('/stories/');
  expect(sent).not.toMatch(/<users|<at>|@everyone|bait\.example/);
  if (word !== 'teams') expect(sent).not.toContain('*loud*');
});

it('cuts a message to what Discord holds, and leads to the rest', async () => {
  const alert = await alertAt('/api/webhooks/12/token', 'wordy');
  const articles = Array.from({ length: 30 }, (_, index) =>
    lone(`${'A long name '.repeat(9)}${index}`, `wordy n${index}`),
  );
  await desk.import(
    articles.map((one, index) => ({
      ...one,
      url: `https://p${index}.example/`,
      title: `${one.title} ${`w${index}x `.repeat(50)}`,
    })),
  );
  await reader.deliver(alert);
  const { description } = alert.posts[0].embeds[0];
  expect(description.length).toBeLessThanOrEqual(4096);
  const rest = await composeUnsentPart(desk.db, reader.person, /messages\/([\w-]+)/.exec(description)[1]);
  expect(description.match(/\/stories\//g).length + rest.sections[0].items.length).toBe(30);
});

it("cuts a message to 2,000 characters at Discord's address for Slack's form", async () => {
  const alert = await alertAt('/api/webhooks/12/token/slack', 'lengthy', ({ text }) => [
    text.length > 2000 ? 400 : 200,
  ]);
  await desk.import(
    Array.from({ length: 12 }, (_, index) => {
      const one = lone(`Paper ${index}`, `lengthy m${index}`);
      return { ...one, url: `https://q${index}.example/`, title: `${one.title} ${`v${index}y `.repeat(50)}` };
    }),
  );
  await reader.deliver(alert);
  expect(await deliveries()).toMatchObject([{ state: 'sent' }]);
  const [{ text }] = alert.posts;
  expect(text).toContain('The rest');
  const rest = await composeUnsentPart(desk.db, reader.person, /messages\/([\w-]+)/.exec(text)[1]);
  expect(text.match(/\/stories\//g).length + rest.sections[0].items.length).toBe(12);
});

it('keeps the reason of a refusal for good, and does not try again', async () => {
  const alert = await alertAt('/hook', 'wren', () => [400, {}, 'invalid_payload']);
  await expect(tryNow(alert)).rejects.toThrow(
    'It has not arrived. The receiver answered 400. It said: invalid_payload',
  );
  await reader.deliver(alert);
  expect(alert.posts).toHaveLength(1);
});

it('waits as long as the receiver asks', async () => {
  const alert = await alertAt('/hook', 'wren', () => [429, { 'retry-after': '600' }]);
  await expect(tryNow(alert)).rejects.toThrow('429');
  await expect(tryNow(alert)).rejects.toThrow('asked us to wait');
  expect(alert.posts).toHaveLength(1);
});

it('pauses for a deleted webhook that answers 400 to everything, and keeps its news', async () => {
  let status = 400;
  const alert = await alertAt(`/hooks/${'b'.repeat(26)}`, 'stint', () => [status]);
  for (const subject of ['stint one', 'stint two', 'stint three']) {
    await desk.import([lone('one', subject)]);
    await reader.deliver(alert);
  }
  expect(await listSubscriptions(desk.db, reader.person.id)).toMatchObject([
    { pausedBecause: 'The receiver answered 400.' },
  ]);
  status = 200;
  await tryNow(alert);
  expect((await deliveries()).map(({ state }) => state)).toEqual(['sent', 'sent', 'sent', 'sent']);
});

it('gives up on a bad message once the receiver has taken another', async () => {
  const alert = await alertAt('/hook', 'knot', ({ text }) => [text.includes('knot bad') ? 400 : 200]);
  for (const subject of ['knot bad', 'knot good']) {
    await desk.import([lone('one', subject)]);
    await reader.deliver(alert);
  }
  expect((await deliveries()).map(({ state }) => state)).toEqual(['sent', 'dropped']);
});
