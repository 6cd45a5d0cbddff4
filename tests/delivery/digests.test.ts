import { expect, it } from 'vitest';
import { getCheckpoint } from '@/lib/archive/log/proofs';
import { DAY, fromNow } from '@/lib/core/time';
import { chatServiceAt } from '@/lib/delivery/chat-services';
import { previewDigest } from '@/lib/delivery/compose-digest';
import { asMailHtml, asPlainText } from '@/lib/delivery/render';
import { sendNow } from '@/lib/delivery/subscriptions';
import { follow, page, prose, useSite } from '../support/crawling';
import { signedIn, useDesk } from '../support/desk';
import { hoursAgo, lone } from '../support/stories';
import { subjectsOf, useSubscriber } from './subscriber';

const desk = useDesk();
const site = useSite();
const reader = useSubscriber(desk);

async function next(digest) {
  await desk.db.subscription.update({ where: { id: digest.id }, data: { nextAt: new Date(0) } });
  return reader.deliver(digest);
}

it('covers a whole period at first, and then what has arrived since, once, however late it was crawled', async () => {
  await desk.import([lone('one', 'before', { publishedAt: hoursAgo(20) })]);
  const digest = await reader.add({ kind: 'digest' });
  expect(subjectsOf(await next(digest))).toEqual(['before']);

  await desk.import([
    lone('one', 'late', { publishedAt: hoursAgo(25) }),
    lone('newcomer', 'backlog', { publishedAt: hoursAgo(200) }),
  ]);
  const preview = await previewDigest(desk.db, reader.person.id, { id: digest.id });
  expect(subjectsOf(preview.sections[0].items)).toEqual(['late']);
  expect(subjectsOf(await next(digest))).toEqual(['late']);
  expect(await next(digest)).toMatchObject([{ title: 'Nothing new' }]);
});

it('covers the days when the desk was down, also what is crawled only after the digest that was overdue', async () => {
  await desk.import([lone('followed', 'earlier')]);
  await desk.db.source.updateMany({ data: { createdAt: fromNow(-30 * DAY) } });
  const digest = await reader.add({ kind: 'digest' });
  await next(digest);

  await desk.import([lone('followed', 'unsent')]);
  expect(subjectsOf(await reader.deliver(digest, fromNow(3 * DAY - 60_000)))).toEqual(['unsent']);
  await desk.import([lone('followed', 'meanwhile', { publishedAt: hoursAgo(120) })]);
  expect(subjectsOf(await next(digest))).toEqual(['meanwhile']);
});

it('covers a pause, and says the same when it is tried again', async () => {
  const digest = await reader.add({ kind: 'digest' });
  await next(digest);
  await desk.import([lone('one', 'refused')]);
  reader.receiver.status = 410;
  await next(digest);
  await desk.import([lone('one', 'paused')]);
  await next(digest);

  reader.receiver.status = 200;
  await sendNow(desk, reader.person, digest.id);
  expect(subjectsOf(await reader.deliver(digest))).toEqual(['paused', 'refused']);
});

it('tells of a change to a watched page', async () => {
  site.put('/limits', page(prose('the old limits'), 'Limits'));
  const watched = await follow(desk, `${site.url}/limits`, { format: 'page' });
  await watched.crawl();
  const digest = await reader.add({ kind: 'digest' });
  await next(digest);
  site.put('/limits', page(prose('far higher limits'), 'Limits'));
  await watched.crawl();
  expect(subjectsOf(await next(digest))).toEqual(['Limits']);
});

it("carries the archive's checkpoint to an admin, and to nobody else", async () => {
  const lastPost = () => JSON.parse(reader.receiver.posts.at(-1).body);
  await next(await reader.add({ kind: 'digest' }));
  expect(lastPost().data.checkpoint).toBeUndefined();

  reader.person = await signedIn(desk, 'admin');
  await next(await reader.add({ kind: 'digest' }));
  const checkpoint = await getCheckpoint(desk.db);
  const { data } = lastPost();
  expect(data.checkpoint).toEqual(checkpoint);
  for (const text of [asPlainText(data), asMailHtml(data), chatServiceAt('https://chat.example/').body(data).text])
    expect(text).toContain(checkpoint.note);
});
