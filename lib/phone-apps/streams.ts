// A stream is a feed, a folder or a state, as the Google Reader API names them.
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { type Sql, sql } from '@/lib/db/sql';
import { type Feed, feedsOf, pickItems } from './feeds';
import { arrivedFrom, arrivedUpTo, IS_READ, IS_STARRED, type AppItem, itemsOfFeeds, type Listing } from './items';

export const stateId = (name: string): string => `user/-/state/com.google/${name}`;
export const feedId = (id: string): string => `feed/${id}`;
export const folderId = ({ folder }: Feed): string => `user/-/label/${folder}`;

/** An app may put the person's id in place of the dash. */
export const withDash = (stream: string): string => stream.replace(/^user\/[^/]+\//, 'user/-/');

export const ALL = stateId('reading-list');
export const READ = stateId('read');
export const STARRED = stateId('starred');
export const KEPT_UNREAD = stateId('kept-unread');

const DEFAULT_COUNT = 20;

function hasState(state: string): Sql {
  if (state === READ) return IS_READ;
  if (state === STARRED) return IS_STARRED;
  if (state === stateId('unread')) return sql`(NOT ${IS_READ})`;
  return state === ALL ? sql`true` : sql`false`;
}

/** Some apps send a finer unit than seconds, which gives a time that Postgres could not hold. */
const LATEST_TIME = Date.UTC(9999, 0);

function conditionsOf(form: URLSearchParams): Sql[] {
  const timeOf = (name: string): Date[] => {
    const time = Number(form.get(name)) * SECOND;
    return time ? [new Date(Math.max(0, Math.min(time, LATEST_TIME)))] : [];
  };
  const statesOf = (name: string): Sql[] => form.getAll(name).map(withDash).map(hasState);
  return [
    ...statesOf('xt').map((state) => sql`NOT ${state}`),
    ...statesOf('it'),
    ...timeOf('ot').map(arrivedFrom),
    ...timeOf('nt').map(arrivedUpTo),
  ];
}

/** With `isFresh`, the top stories and the follows are first brought up to date. */
export async function itemsOfStream(
  db: Db,
  userId: string,
  sent: string,
  isFresh: boolean,
  listing: Listing = {},
): Promise<AppItem[]> {
  const stream = sent === '' || sent === 'reading-list' ? ALL : withDash(sent);
  const isState = stream.startsWith(stateId(''));
  const listed = await feedsOf(db, userId);
  const feeds = listed.filter((feed) => isState || [feedId(feed.id), folderId(feed)].includes(stream));
  if (isFresh && stream !== STARRED && stream !== READ) await pickItems(db, userId, feeds);
  const conditions = [...(listing.conditions ?? []), ...(isState ? [hasState(stream)] : [])];
  return itemsOfFeeds(db, userId, { feeds, listed }, { ...listing, conditions });
}

/** Reads `xt`, `it`, `ot`, `nt`, `r`, `n` and `c`. The continuation is an item's number, so marking while paging skips nothing. */
export async function pageOfStream(
  db: Db,
  userId: string,
  stream: string,
  form: URLSearchParams,
  most: number,
): Promise<{ items: AppItem[]; continuation?: string }> {
  const after = /^\d{1,20}$/.test(form.get('c') ?? '') ? BigInt(form.get('c') ?? '') || null : null;
  const count = Math.min(most, Math.max(1, Math.floor(Number(form.get('n'))) || DEFAULT_COUNT));
  const matching = await itemsOfStream(db, userId, stream, !after, {
    conditions: conditionsOf(form),
    after,
    isOldestFirst: form.get('r') === 'o',
    limit: count + 1,
  });
  const items = matching.slice(0, count);
  return { items, continuation: matching.length > count ? String(items.at(-1)?.number) : undefined };
}
