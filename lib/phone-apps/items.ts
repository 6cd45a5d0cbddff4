import { uniq } from 'es-toolkit';
import { idsOf } from '@/lib/core/collections';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { join, raw, select, type Sql, sql } from '@/lib/db/sql';
import { loadMutes, mutedBy } from '@/lib/reading/mutes';
import { type Feed, SAVED_FEED, TOP_FEED } from './feeds';
import { itemNumberOf, rowIdStartAt, rowIdStartOf } from './item-ids';

/** Older items are listed only if they have a star. */
const LISTED_DAYS = 30;

/** Rows are read at least this many at a time, since muted words may leave out some. */
const FEWEST_READ = 50;
const LAST_OF_ID = 'zzzzzzzz';

/** Conditions on the rows of `selectItems`. A top story is read when its story is. */
export const IS_READ = sql`coalesce(story.read, mark.read, false)`;
export const IS_STARRED = sql`coalesce(mark.starred, false)`;
export const arrivedFrom = (time: Date): Sql => sql`item.arrived_at >= ${time}`;
export const arrivedUpTo = (time: Date): Sql => sql`item.arrived_at <= ${time}`;

export interface AppItem {
  rowId: string;
  number: bigint;
  feedId: string;
  articleId: string;
  sourceId: string;
  title: string;
  /** When it came into its feed. Apps ask for what has come since they last did. */
  arrivedAt: Date;
  read: boolean;
  starred: boolean;
}

async function selectItems(
  db: Db,
  userId: string,
  which: Sql,
  { joined = sql``, order = 'DESC', limit = null as number | null } = {},
): Promise<AppItem[]> {
  const rows = await select<Omit<AppItem, 'number'>>(
    db,
    sql`SELECT item.id AS "rowId", item.feed AS "feedId", a.id AS "articleId", a.source_id AS "sourceId", a.title,
        item.arrived_at AS "arrivedAt", ${IS_READ} AS read, ${IS_STARRED} AS starred
      FROM (SELECT id, source_id AS feed, id AS article_id, first_seen_at AS arrived_at FROM articles
        UNION ALL (SELECT id, feed, article_id, picked_at FROM picked_items WHERE user_id = ${userId} ORDER BY id ${raw(order)})) item ${joined}
      JOIN articles a ON a.id = item.article_id
      LEFT JOIN article_marks mark ON mark.user_id = ${userId} AND mark.article_id = a.id
      LEFT JOIN story_marks story ON item.feed = ${TOP_FEED} AND story.user_id = ${userId}
        AND story.story_id = a.story_id
      WHERE ${which} ORDER BY item.id ${raw(order)} LIMIT ${limit}::int`,
  );
  return rows.map((item) => ({ ...item, number: itemNumberOf(item.rowId) }));
}

/**
 * What is listed, as two spans of ids, the newer first. Nearly all of it was stored within the listed days, and is
 * read in the order of ids. The rest is found by its dates and stars, so that no page walks the whole archive.
 */
function listedSpans(userId: string): Sql[] {
  const since = fromNow(-LISTED_DAYS * DAY);
  const edge = rowIdStartAt(since);
  return [
    sql`item.id >= ${edge} AND (a.ranked_at > ${since} OR ${IS_STARRED})`,
    sql`item.id < ${edge} AND item.article_id = ANY(ARRAY(SELECT id FROM articles WHERE ranked_at > ${since} AND id < ${edge}
      UNION SELECT article_id FROM article_marks WHERE user_id = ${userId} AND starred))`,
  ];
}

export interface Listing {
  conditions?: Sql[];
  /** The number of the item that the page before ended with. */
  after?: bigint | null;
  isOldestFirst?: boolean;
  limit?: number;
}

/** Reads little more than it gives. A star outweighs age and mutes. `feeds` are those wanted, of all that are `listed`. */
export async function itemsOfFeeds(
  db: Db,
  userId: string,
  { feeds, listed }: { feeds: Feed[]; listed: Feed[] },
  { conditions = [], after = null, isOldestFirst = false, limit = Infinity }: Listing,
): Promise<AppItem[]> {
  const { words, sourceIds } = await loadMutes(db, userId);
  const isMuted = mutedBy(words);
  const listedIds = idsOf(listed);
  const wantsSaved = feeds.some(({ id }) => id === SAVED_FEED);
  const wanted = [
    sql`(item.feed = ANY(${idsOf(feeds)}::text[])
      OR (${wantsSaved}::bool AND mark.starred AND item.feed <> ALL(${listedIds}::text[])))`,
    sql`(mark.starred OR a.source_id <> ALL(${sourceIds}::text[]))`,
    ...conditions,
  ];
  const beyond = (rowId: string): Sql => (isOldestFirst ? sql`item.id > ${rowId}` : sql`item.id < ${rowId}`);
  // Two processes can make ids in one microsecond, so the whole of that microsecond is read again.
  const start = after === null ? sql`true` : beyond(rowIdStartOf(after) + (isOldestFirst ? '' : LAST_OF_ID));
  const isNew = ({ number }: AppItem): boolean => after === null || (isOldestFirst ? number > after : number < after);
  const reading = {
    order: isOldestFirst ? 'ASC' : 'DESC',
    limit: limit === Infinity ? null : Math.max(limit + 1, FEWEST_READ),
  };

  let items: AppItem[] = [];
  for (const span of isOldestFirst ? listedSpans(userId).reverse() : listedSpans(userId)) {
    for (let from: Sql | null = start; from && items.length < limit;) {
      const rows = await selectItems(db, userId, join([span, from, ...wanted], ' AND '), reading);
      items = items.concat(rows.filter((item) => isNew(item) && (item.starred || !isMuted(item.title))));
      const last = rows.at(-1);
      from = last && rows.length === reading.limit ? beyond(last.rowId) : null;
    }
  }
  const isListed = new Set(listedIds);
  return items.slice(0, limit).map((item) => (isListed.has(item.feedId) ? item : { ...item, feedId: SAVED_FEED }));
}

export async function itemsNumbered(db: Db, userId: string, numbers: bigint[]): Promise<AppItem[]> {
  const starts = uniq(numbers.map(rowIdStartOf));
  const joined = sql`JOIN unnest(${starts}::text[]) start ON item.id > start AND item.id <= start || ${LAST_OF_ID}::text`;
  const wanted = new Set(numbers);
  return (await selectItems(db, userId, sql`true`, { joined })).filter(({ number }) => wanted.has(number));
}
