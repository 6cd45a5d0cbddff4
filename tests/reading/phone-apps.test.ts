import { range } from 'es-toolkit';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { createToken } from '@/lib/auth/tokens';
import { newId } from '@/lib/core/ids';
import { answerCall } from '@/lib/phone-apps/calls';
import { itemNumberOf, longIdOf, readItemId, rowIdStartOf } from '@/lib/phone-apps/item-ids';
import { clientLogin } from '@/lib/phone-apps/sign-in';
import { streamAsAtom } from '@/lib/phone-apps/stream-as-atom';
import { ALL, pageOfStream, READ, STARRED } from '@/lib/phone-apps/streams';
import { followSearch } from '@/lib/reading/followed-searches';
import { marksOn, markStories } from '@/lib/reading/marks';
import { setMutedWords } from '@/lib/reading/mutes';
import { readForm } from '@/lib/web/read-body';
import { signedIn, useDesk } from '../support/desk';
import { lone } from '../support/stories';

const desk = useDesk();
beforeAll(() =>
  desk.import([
    lone('one', 'avocet'),
    lone('two', 'avocet'),
    lone('one', 'dunlin', { text: 'Dunlin explains the <img src=x onerror=steal()> tag.' }),
  ]),
);

async function newApp() {
  const person = await signedIn(desk, 'reader', newId());
  const send = (path, form) =>
    answerCall({ db: desk.db, site: 'https://desk.example', person, form: new URLSearchParams(form) }, 'POST', path);
  const get = async (path, form) => (await send(path, form)).json();
  const items = async (stream, form) => (await get(`stream/contents/${stream}`, form)).items;
  const feed = async (name) =>
    (await get('subscription/list')).subscriptions.find(({ title }) => title.includes(name))?.id;
  return { person, send, get, items, feed };
}
const subjectsOf = (items) => items.map(({ title }) => title.split(' ').at(-1)).sort();
const storyOn = async (subject) =>
  (await desk.db.article.findFirst({ where: { title: { endsWith: subject } } })).storyId;

it("lets in a token only with its owner's address", async () => {
  const { person } = await newApp();
  const Passwd = await createToken(desk.db, person.id, 'app');
  const logIn = (Email) => clientLogin(desk.db, new URLSearchParams({ Email, Passwd }));
  expect(await (await logIn(person.email.toUpperCase())).text()).toContain(`Auth=${Passwd}`);
  await expect(logIn('other@example.org')).rejects.toMatchObject({ code: 'unauthenticated' });
});

it('gives each top story once, and each follow as a feed, with no outside markup', async () => {
  const app = await newApp();
  await followSearch(desk.db, app.person.id, { q: 'dunlin' });
  const top = await app.items('feed/top');
  expect(subjectsOf(top)).toEqual(['avocet', 'dunlin']);
  expect(await app.items('feed/top')).toEqual(top);
  const followed = await app.items(await app.feed('dunlin'));
  expect(subjectsOf(followed)).toEqual(['dunlin']);
  expect(followed[0].summary.content).not.toContain('<img');
  expect(new Set((await app.items(ALL)).map(({ id }) => id)).size).toBe(6);
});

it("keeps one person's marks in step with the site, both ways", async () => {
  const app = await newApp();
  const avocet = await storyOn('avocet');
  await markStories(desk.db, app.person.id, [avocet], { read: true, saved: true });
  expect(subjectsOf(await app.items(ALL, { xt: READ }))).toEqual(['dunlin', 'dunlin']);
  const [starred] = await app.items(STARRED);
  await app.send('edit-tag', [
    ['i', starred.id],
    ['r', STARRED],
    ['r', READ],
  ]);
  expect((await marksOn(desk.db, app.person.id, [avocet])).get(avocet)).toEqual({ read: false, saved: false });
  await app.send('mark-all-as-read', { s: ALL, ts: '1000000000000000' });
  expect(subjectsOf(await app.items(ALL, { xt: READ }))).toContain('dunlin');
  await app.send('mark-all-as-read', { s: ALL });
  expect(await app.items(ALL, { xt: READ })).toEqual([]);
  expect(await (await newApp()).items(READ)).toEqual([]);
});

it('applies mutes, and unsubscribes for one person only', async () => {
  const app = await newApp();
  await setMutedWords(desk.db, app.person.id, 'dunlin');
  await app.send('subscription/edit', { ac: 'unsubscribe', s: await app.feed('two') });
  expect(subjectsOf(await app.items(ALL))).toEqual(['avocet', 'avocet']);
  expect(await app.feed('two')).toBeUndefined();
  expect(await (await newApp()).feed('two')).toBeDefined();
});

it('lists a feed for a starred item whose own feed was left, for as long as it has its star', async () => {
  const app = await newApp();
  const two = await app.feed('two');
  const [item] = await app.items(two);
  await app.send('edit-tag', { i: item.id, a: STARRED });
  expect(await app.feed('Saved')).toBeUndefined();
  await app.send('subscription/edit', { ac: 'unsubscribe', s: two });

  const saved = await app.feed('Saved');
  const inSaved = [{ id: item.id, origin: { streamId: saved } }];
  expect(saved).toBeDefined();
  expect(await app.items(STARRED)).toMatchObject(inSaved);
  expect(await app.items(saved)).toMatchObject(inSaved);
  expect((await app.get('stream/items/contents', { i: item.id })).items).toMatchObject(inSaved);
  await app.send('edit-tag', { i: item.id, r: STARRED });
  expect(await app.feed('Saved')).toBeUndefined();
});

it('takes a sign-in that is posted as multipart, as Readrops does', async () => {
  const { person } = await newApp();
  const token = await createToken(desk.db, person.id, 'app');
  const post = (init) => readForm(new Request('https://desk.example/?output=json', { method: 'POST', ...init }));
  const body = new FormData();
  body.set('Email', person.email);
  body.set('Passwd', token);
  expect(await (await clientLogin(desk.db, await post({ body }))).json()).toMatchObject({ Auth: token });
  const broken = { body: 'Email=a', headers: { 'content-type': 'multipart/form-data; boundary=x' } };
  await expect(post(broken)).rejects.toMatchObject({ code: 'invalid_input' });
});

it('gives a stream as Atom, with what has been read', async () => {
  const { person } = await newApp();
  await markStories(desk.db, person.id, [await storyOn('avocet')], { read: true });
  const reply = await streamAsAtom(
    { db: desk.db, site: 'https://desk.example', person, form: new URLSearchParams() },
    'feed/top',
  );
  expect((await reply.text()).match(/(?<=label=")\w+/g).sort()).toEqual(['fresh', 'read']);
});

it('reads an id in each form that apps send', () => {
  const rowIds = fc.tuple(fc.integer({ min: 1.7e15, max: 4.4e15 }), fc.integer({ min: 0, max: 2 ** 40 }));
  fc.assert(
    fc.property(rowIds, ([time, random]) => {
      const rowId = time.toString(36).padStart(11, '0') + random.toString(36).padStart(8, '0');
      const number = itemNumberOf(rowId);
      expect([String(number), number.toString(16), longIdOf(number)].map(readItemId)).toEqual(Array(3).fill(number));
      expect(rowId.startsWith(rowIdStartOf(number)) && number < 2n ** 63n).toBe(true);
    }),
    { seed: 30 },
  );
});

it('pages both ways past muted items and old stars, and reads little more than a page', async () => {
  const app = await newApp();
  const subjects = range(240).map(
    (number) => `${number < 20 || number > 150 ? 'plover' : 'muted'}${'x'.repeat(number % 2)} ${number}`,
  );
  await desk.import(
    subjects.map((title, number) => ({ url: `https://many.example/${number}`, title, text: title, publisher: 'Many' })),
  );
  await setMutedWords(desk.db, app.person.id, 'muted\nmutedx');
  const feed = await app.feed('Many');
  const [oldest, next] = await app.items(feed, { r: 'o' });
  await app.send('edit-tag', { i: oldest.id, a: STARRED });
  await desk.db.article.updateMany({
    where: { title: { in: [oldest.title, next.title] } },
    data: { rankedAt: new Date(0) },
  });

  async function walk(form) {
    const { items, continuation } = await app.get(`stream/contents/${feed}`, { n: 7, ...form });
    return [...items.map(({ title }) => title), ...(continuation ? await walk({ ...form, c: continuation }) : [])];
  }
  const listed = await walk({ r: 'o' });
  expect(listed.toSorted()).toEqual(
    subjects.filter((title) => title.startsWith('plover') && title !== next.title).sort(),
  );
  expect(await walk({})).toEqual(listed.toReversed());

  const sizes = [];
  const $queryRawUnsafe = async (...statement) => {
    const rows = await desk.db.$queryRawUnsafe(...statement);
    sizes.push(rows.length);
    return rows;
  };
  const db = new Proxy(desk.db, { get: (real, name) => (name === '$queryRawUnsafe' ? $queryRawUnsafe : real[name]) });
  expect((await pageOfStream(db, app.person.id, feed, new URLSearchParams(), 1000)).items).toHaveLength(20);
  expect(Math.max(...sizes)).toBeLessThan(60);
});
