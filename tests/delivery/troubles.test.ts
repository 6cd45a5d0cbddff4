import { rmSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import { DAY, fromNow } from '@/lib/core/time';
import { composeUnsentPart } from '@/lib/delivery/compose';
import { sendWaiting } from '@/lib/delivery/send';
import { subscriptionRequest } from '@/lib/delivery/subscription-schema';
import { subscribe } from '@/lib/delivery/subscriptions';
import { unsubscribeByLink } from '@/lib/delivery/unsubscribe';
import { beginAuditRecord } from '@/lib/guard/audit-record';
import { recordFailure, recordSuccesses } from '@/lib/ingest/record-crawl';
import { publisherNamed } from '@/lib/sources/publishers';
import { backUpDaily } from '@/lib/upkeep/backup/daily-backup';
import { backupFolder } from '@/lib/upkeep/backup/daily-files';
import { LOW_DISK_BYTES, RECOVERED_DISK_BYTES, watchForTrouble } from '@/lib/upkeep/watch-for-trouble';
import { signedIn, useDesk } from '../support/desk';
import { startMailbox, startReceiver } from './receivers';

const LOW = LOW_DISK_BYTES - 1;
const DISK = 'The disk is running low';

let mailbox, receiver, admin;
beforeAll(async () => {
  mailbox = await startMailbox();
  receiver = await startReceiver();
});
const desk = useDesk(() => mailbox.settings, { workers: false });
afterAll(() => Promise.all([mailbox.close(), receiver.close()]));
beforeEach(async () => {
  await desk.db.user.deleteMany();
  await desk.db.trouble.deleteMany();
  await desk.db.source.deleteMany();
  admin = await signedIn(desk, 'admin');
  receiver.status = 200;
});

const add = (person, request) =>
  subscribe(desk, person, subscriptionRequest.parse({ channel: 'webhook', url: receiver.url, ...request }));

/** A round of the clock, in two workers at once. Gives the subjects of the mails that it sent. */
async function round(free = Infinity, context = desk) {
  mailbox.mails.length = 0;
  receiver.posts.length = 0;
  await Promise.all([watchForTrouble(context, free), watchForTrouble(context, free)]);
  for (const { id } of await desk.db.subscription.findMany()) await sendWaiting(desk, id);
  return mailbox.mails.map(({ subject }) => subject);
}

async function addSource() {
  const { id: publisherId } = await publisherNamed(desk.db, 'Heron Labs');
  const url = 'http://127.0.0.1/feed?key=hunter2';
  return desk.db.source.create({ data: { id: newId(), url, urlKey: newId(), publisherId, createdAt: fromNow(-DAY) } });
}

it('tells of a low disk once, and again only after it has recovered', async () => {
  expect(await round()).toEqual([]);
  expect(await round(LOW)).toEqual([DISK]);
  expect(mailbox.mails[0].recipients).toEqual([admin.email]);
  for (const free of [LOW, LOW_DISK_BYTES + 1, LOW, RECOVERED_DISK_BYTES]) expect(await round(free)).toEqual([]);
  expect(await round(LOW)).toEqual([DISK]);
});

it("posts once to each of an admin's webhooks, and to nobody else's", async () => {
  await add(admin, { kind: 'digest' });
  await add(admin, { kind: 'alert', query: 'heron' });
  await add(await signedIn(desk, 'reviewer'), { kind: 'digest', url: `${receiver.url}/other` });
  await round(LOW);
  expect(receiver.posts.map(({ path, body }) => [path, JSON.parse(body)])).toMatchObject([
    ['/', { type: 'broadsheet.trouble', data: { sections: [{ items: [{ title: DISK }] }] } }],
  ]);
  expect(mailbox.mails).toHaveLength(1);
});

it('keeps a trouble from whoever is no admin, or has ceased to be one', async () => {
  await add(admin, { kind: 'digest' });
  await watchForTrouble(desk, LOW);
  const reviewer = await signedIn(desk, 'reviewer');
  for (const { pageKey } of await desk.db.message.findMany())
    await expect(composeUnsentPart(desk.db, reviewer, pageKey)).rejects.toMatchObject({ code: 'forbidden' });
  await desk.db.user.update({ where: { id: admin.id }, data: { role: 'reader' } });
  expect(await round(LOW)).toEqual([]);
  expect(receiver.posts).toEqual([]);
  expect(await desk.db.message.count({ where: { state: 'dropped' } })).toBe(2);
});

it('mails no more to an admin who unsubscribed', async () => {
  await round(LOW);
  await unsubscribeByLink(desk, (await desk.db.subscription.findFirstOrThrow()).leaveKey);
  await round();
  expect(await round(LOW)).toEqual([]);
});

it("tells of a source that has failed for days, without the error's words, until it works again", async () => {
  const where = { id: (await addSource()).id };
  const current = () => desk.db.source.findUniqueOrThrow({ where });
  const fail = async () => recordFailure(desk.db, await current(), new BroadsheetError('fetch_failed', 'key=hunter2'));
  await fail();
  expect((await current()).failingSince).not.toBeNull();
  expect(await round()).toEqual([]);

  await desk.db.source.update({ where, data: { failingSince: fromNow(-4 * DAY) } });
  await fail();
  expect(await round()).toEqual(['A source of Heron Labs has failed for 3 days']);
  expect(mailbox.mails[0].text + mailbox.mails[0].html).not.toContain('hunter2');
  await fail();
  expect(await round()).toEqual([]);

  const source = await current();
  await recordSuccesses(desk, [{ source, reply: { url: source.url }, outcomes: [] }]);
  await fail();
  expect(await round()).toEqual([]);
  expect(await desk.db.trouble.count()).toBe(0);
});

it('tells of a spent budget once', async () => {
  const guard = {
    chatModel: 'any',
    budgetShare: 1,
    tokensSpentToday: (spender) => desk.guard.tokensSpentToday(spender),
  };
  const withModel = { ...desk, guard };
  expect(await round(Infinity, withModel)).toEqual([]);
  const end = await beginAuditRecord(desk.db, { feature: 'ask', model: 'any', promptHash: '', articleIds: [] });
  await end({ outcome: 'ok', inputTokens: desk.settings.BROADSHEET_DAILY_TOKENS });
  expect(await round(Infinity, withModel)).toEqual(['The daily budget for answers is spent']);
  expect(await round(Infinity, withModel)).toEqual([]);
});

it('tells of a failing daily backup once, however often it is tried', async () => {
  await addSource();
  const folder = backupFolder(desk.settings);
  writeFileSync(folder, 'A file is in the way.');
  await expect(backUpDaily(desk)).rejects.toThrow();
  expect(await round()).toEqual(['The daily backup failed']);
  expect(mailbox.mails[0].text).not.toContain(folder);
  await expect(backUpDaily(desk)).rejects.toThrow();
  expect(await round()).toEqual([]);

  rmSync(folder);
  await backUpDaily(desk);
  expect(await desk.db.trouble.count()).toBe(0);
});

it('counts messages, model calls and due jobs in the metrics', async () => {
  const figure = async (name) => {
    const lines = (await (await desk.metrics.scrape()).text()).split('\n');
    return Number(lines.find((line) => line.startsWith(`broadsheet_${name} `))?.split(' ')[1]);
  };
  const taken = await figure('messages_total{outcome="taken"}');
  await round(LOW);
  expect(await figure('messages_total{outcome="taken"}')).toBe(taken + 1);

  const end = await beginAuditRecord(desk.db, { feature: 'note', model: 'any', promptHash: '', articleIds: [] });
  await end({ outcome: 'rejected', inputTokens: 70, outputTokens: 5 });
  expect(await figure('model_calls_total{feature="note",outcome="rejected"}')).toBe(1);
  expect(await figure('model_tokens_total{feature="note",direction="input"}')).toBe(70);

  await desk.queue.send(desk.db, 'notes', [{}], { startAfter: fromNow(-DAY) });
  await desk.queue.send(desk.db, 'notes', [{}], { startAfter: fromNow(DAY) });
  expect(await figure('jobs_due{queue="notes"}')).toBe(1);
  expect(await figure('oldest_job_age_seconds{queue="notes"}')).toBeGreaterThanOrEqual(86_400);
});
