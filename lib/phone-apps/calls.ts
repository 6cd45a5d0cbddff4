// The Google Reader API, as Miniflux and FreshRSS serve it.
import { uniq } from 'es-toolkit';
import type { Person } from '@/lib/auth/viewer';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { type Mark, markArticles } from '@/lib/reading/marks';
import { feedsOf, leaveFeed } from './feeds';
import { asLabel, contentsOf, microsecondsOf } from './item-contents';
import { readItemId } from './item-ids';
import { type AppItem, itemsNumbered } from './items';
import { ALL, feedId, folderId, itemsOfStream, KEPT_UNREAD, pageOfStream, READ, STARRED, withDash } from './streams';

const MOST_IDS = 50_000;
export const MOST_CONTENTS = 1000;
const CONTENTS_OF_STREAM = /^stream\/contents\/?/;

export interface Call {
  db: Db;
  site: string;
  person: Person & { token: string };
  form: URLSearchParams;
}

type Answer = (call: Call) => Promise<object | string>;

function namedItems({ db, person, form }: Call, most: number): Promise<AppItem[]> {
  const ids = form.getAll('i');
  if (ids.length > most) throw new BroadsheetError('too_large', `Name at most ${most} items in one call.`);
  return itemsNumbered(db, person.id, ids.map(readItemId));
}

async function contents({ db, person, site }: Call, id: string, items: AppItem[]): Promise<object> {
  const updated = Math.floor(Date.now() / SECOND);
  return { id, updated, direction: 'ltr', items: await contentsOf(db, person.id, site, items) };
}

async function streamContents(call: Call, stream: string): Promise<object> {
  const { items, continuation } = await pageOfStream(call.db, call.person.id, stream, call.form, MOST_CONTENTS);
  return { ...(await contents(call, stream || ALL, items)), continuation };
}

async function mark({ db, person }: Call, items: AppItem[], marks: Partial<Mark>): Promise<string> {
  await markArticles(db, person.id, uniq(items.map(({ articleId }) => articleId)), marks);
  return 'OK';
}

function refuseToEdit(): never {
  throw new BroadsheetError('forbidden', 'An admin adds and renames sources on the site.');
}

const READS: Record<string, Answer> = {
  token: async ({ person }) => person.token,

  'user-info': async ({ person: { id, email } }) => ({
    userId: id,
    userProfileId: id,
    userName: email,
    userEmail: email,
  }),

  async 'tag/list'({ db, person }) {
    const folders = uniq((await feedsOf(db, person.id)).map(folderId));
    return { tags: [{ id: STARRED }, ...folders.map((id) => ({ id, type: 'folder' }))] };
  },

  async 'subscription/list'({ db, person, site }) {
    const subscriptions = (await feedsOf(db, person.id)).map((feed) => ({
      id: feedId(feed.id),
      title: asLabel(feed.title),
      categories: [{ id: folderId(feed), label: feed.folder }],
      url: site + feed.path,
      htmlUrl: site + feed.path,
      iconUrl: '',
    }));
    return { subscriptions };
  },

  async 'unread-count'({ db, person }) {
    const unread = (await itemsOfStream(db, person.id, ALL, true)).filter(({ read }) => !read);
    const streams = [...groupBy(unread, (item) => feedId(item.feedId)), [ALL, unread] as const];
    const unreadcounts = streams.map(([id, items]) => ({
      id,
      count: items.length,
      newestItemTimestampUsec: microsecondsOf(items[0]?.arrivedAt ?? new Date()),
    }));
    return { max: unread.length, unreadcounts };
  },

  async 'stream/items/ids'({ db, person, form }) {
    const { items, continuation } = await pageOfStream(db, person.id, form.get('s') ?? '', form, MOST_IDS);
    return { itemRefs: items.map(({ number }) => ({ id: String(number) })), continuation };
  },

  'stream/items/contents': async (call) => contents(call, ALL, await namedItems(call, MOST_CONTENTS)),
};

const WRITES: Record<string, Answer> = {
  async 'edit-tag'(call) {
    const added = call.form.getAll('a').map(withDash);
    const removed = call.form.getAll('r').map(withDash);
    const wish = (state: string): boolean | undefined =>
      added.includes(state) || (removed.includes(state) ? false : undefined);
    const keptUnread = wish(KEPT_UNREAD);
    const read = wish(READ) ?? (keptUnread === undefined ? undefined : !keptUnread);
    return mark(call, await namedItems(call, MOST_IDS), { read, saved: wish(STARRED) });
  },

  async 'mark-all-as-read'(call) {
    const sent = call.form.get('ts') ?? '';
    // Apps send microseconds, milliseconds or seconds. The first ten digits are the seconds in each.
    const before = Number(sent.padEnd(13, '9').slice(0, 13));
    const items = await itemsOfStream(call.db, call.person.id, call.form.get('s') ?? '', false);
    return mark(
      call,
      items.filter(({ read, arrivedAt }) => !read && arrivedAt.getTime() <= (Number(sent) ? before : Infinity)),
      { read: true },
    );
  },

  async 'subscription/edit'({ db, person, form }) {
    if (form.get('ac') !== 'unsubscribe') refuseToEdit();
    for (const feed of await feedsOf(db, person.id))
      if (form.getAll('s').includes(feedId(feed.id))) await leaveFeed(db, person.id, feed);
    return 'OK';
  },

  'subscription/quickadd': refuseToEdit,
  'rename-tag': refuseToEdit,
  'disable-tag': refuseToEdit,
};

/** `path` is what follows /reader/api/0/. */
export async function answerCall(call: Call, method: string, path: string): Promise<Response> {
  if (CONTENTS_OF_STREAM.test(path))
    return Response.json(
      await streamContents(call, path.replace(CONTENTS_OF_STREAM, '') || (call.form.get('s') ?? '')),
    );
  const answer = new Map(Object.entries(method === 'POST' ? { ...READS, ...WRITES } : READS)).get(path);
  if (!answer) throw new BroadsheetError('not_found', 'This desk does not have that call of the Google Reader API.');
  const result = await answer(call);
  return typeof result === 'string' ? new Response(result) : Response.json(result);
}
