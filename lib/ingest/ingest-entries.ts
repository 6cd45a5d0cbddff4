import { uniq, uniqBy } from 'es-toolkit';
import { findErasedEntries, isErasedFrom } from '@/lib/archive/erased-entries';
import { RawArchive } from '@/lib/archive/raw-archive';
import { type ItemKeys, keysOf, matchItems } from '@/lib/articles/identity';
import { findKnownArticles, type KnownArticle } from '@/lib/articles/known-articles';
import type { ParserContext } from '@/lib/articles/parser';
import { recordVotes } from '@/lib/articles/votes';
import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import type { ErasedEntry, Source } from '@/lib/db/generated/client';
import { urlKeyOf } from '@/lib/sources/keys';
import type { Item } from '@/lib/sources/parse/item';
import type { Arrival, Outcome } from './arrival';
import { standingOf } from './decide-arrival';
import { ingest } from './ingest';

/** What one crawl of a feed or listing found. */
export interface ItemsOfSource {
  source: Source;
  items: readonly Item[];
}

interface KeyedItem {
  item: Item;
  keys: ItemKeys;
  /** The key of its address without any anchor. */
  pageKey: string;
}

/** Feeds list the newest first. Taken oldest first, ids and stories follow the order of events. */
function entriesOf(items: readonly Item[]): KeyedItem[] {
  const entries = items.map((item) => {
    const keys = keysOf(item);
    return { item, keys, pageKey: item.url.includes('#') ? urlKeyOf(item.url.replace(/#.*/s, '')) : keys.url };
  });
  return uniqBy(entries, ({ keys }) => [keys.url, keys.title, keys.content, keys.date].join()).reverse();
}

function keysToLookUp(entries: KeyedItem[]): { urls: string[]; guids: string[] } {
  return {
    urls: uniq(entries.flatMap(({ keys, pageKey }) => [keys.url, pageKey])),
    guids: uniq(entries.flatMap(({ keys }) => keys.guid ?? [])),
  };
}

/** A link that has gained an anchor is still its article's, if the headline is the same. */
function dropNewAnchors(entries: KeyedItem[], known: KnownArticle[]): void {
  const listed = new Set(entries.map(({ keys }) => keys.url));
  const titled = new Set(known.map(({ keys }) => keys.url + keys.title));
  for (const { keys, pageKey } of entries) {
    if (titled.has(keys.url + keys.title) || listed.has(pageKey) || !titled.has(pageKey + keys.title)) continue;
    keys.url = pageKey;
    listed.add(pageKey);
  }
}

/** `stored` and `erased` may hold those of other sources too. */
function arrivalsOf(source: Source, entries: KeyedItem[], stored: KnownArticle[], erased: ErasedEntry[]): Arrival[] {
  const wanted = keysToLookUp(entries);
  const urls = new Set(wanted.urls);
  const guids = new Set<string | null>(wanted.guids);
  const isListed = (one: KnownArticle | ErasedEntry): boolean => urls.has(one.urlKey) || guids.has(one.guidKey);
  const ownStored = stored.filter((article) => article.sourceId === source.id && isListed(article));
  const ownErased = erased.filter((entry) => isErasedFrom(source, entry) && isListed(entry));
  dropNewAnchors(entries, ownStored);
  // An erased entry is told from its neighbours by the same rules as a living one.
  const matches = matchItems(
    entries.map(({ keys }) => keys),
    [
      ...ownStored.map((known) => ({ keys: known.keys, known })),
      ...ownErased.map(({ itemKeys }) => ({ keys: itemKeys as unknown as ItemKeys, known: null })),
    ],
  );
  const newestFirst = entries.toSorted((a, b) => (b.keys.date ?? 0) - (a.keys.date ?? 0));
  const places = new Map(newestFirst.map((entry, place) => [entry, place]));
  return entries.map((entry, index) => ({
    item: entry.item,
    keys: entry.keys,
    source,
    origin: 'entry',
    place: places.get(entry),
    known: matches[index]?.known ?? null,
    wasErased: matches[index]?.known === null,
  }));
}

async function matchEntries(db: Db, feeds: readonly ItemsOfSource[]): Promise<Arrival[][]> {
  const sources = feeds.map(({ source }) => source);
  const keyed = feeds.map(({ source, items }) => ({ source, entries: entriesOf(items) }));
  const { urls, guids } = keysToLookUp(keyed.flatMap(({ entries }) => entries));
  const stored = await findKnownArticles(db, {
    sourceId: { in: idsOf(sources) },
    // A page that the source used to watch is no entry, even at an entry's address.
    revisions: { none: { origin: 'watch' } },
    OR: [{ urlKey: { in: urls } }, { guidKey: { in: guids } }],
  });
  const erased = await findErasedEntries(db, sources, { urls, guids });
  return keyed.map(({ source, entries }) => arrivalsOf(source, entries, stored, erased));
}

/** A headline corrected in the feed, on an article whose text is its page's: the archived page under the new title. */
async function retitle(context: ParserContext, { item, source, known }: Arrival): Promise<void> {
  const original = await new RawArchive(context.db).reconstructSource(known?.id ?? '');
  if (!original?.content || !original.sighting.contentType) return;
  const page = { ...item, content: original.content, contentType: original.sighting.contentType };
  await ingest(context, [{ item: page, keys: keysOf(page), source, origin: 'page', known }]);
}

/** Takes in the feeds of different sources together, and gives each one's outcomes. The caller is their writer. */
export async function ingestEntries(context: ParserContext, feeds: readonly ItemsOfSource[]): Promise<Outcome[][]> {
  if (feeds.every(({ items }) => items.length === 0)) return feeds.map(() => []);
  const arrivalsByFeed = await matchEntries(context.db, feeds);
  const arrivals = arrivalsByFeed.flat();
  const outcomes = await ingest(context, arrivals);
  const counts = outcomes.flatMap((outcome, place) => {
    const votes = arrivals[place]?.item.votes;
    return 'articleId' in outcome && votes !== undefined ? { id: outcome.articleId, votes } : [];
  });
  await recordVotes(context, counts);
  for (const arrival of arrivals)
    if (standingOf(arrival) === 'behind' && arrival.known?.keys.title !== arrival.keys.title)
      await retitle(context, arrival);
  return arrivalsByFeed.map(({ length }) => outcomes.splice(0, length));
}
