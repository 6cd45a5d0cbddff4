import { uniq } from 'es-toolkit';
import { fromNow, HOUR, isoDay } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Subscription } from '@/lib/db/generated/client';
import { select, type Sql, sql } from '@/lib/db/sql';
import type { Cursor } from '@/lib/events/events';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import { FRONT_PAGE_HOURS } from '@/lib/headlines/rank';
import { matchingArticles } from '@/lib/reading/matching-articles';
import { loadMutes, rankUnmuted } from '@/lib/reading/mutes';
import type { Alert } from './subscription-schema';

/** No alert tells of an item older than this, such as a new source's backlog. */
const OLDEST = FRONT_PAGE_HOURS * HOUR;
/** One failure is often a blip. */
const FAILURES_TOLD = 3;

type Finder = (tx: Db, subscription: Subscription, events: Sql) => Promise<string[]>;

const selectIds = async (tx: Db, query: Sql): Promise<string[]> =>
  (await select<{ id: string }>(tx, query)).map(({ id }) => id);

/** An article is both indexed and put in a story, in either order, so each of the two events is a reason to look. */
const arrived = (events: Sql): Sql =>
  sql`SELECT id FROM articles WHERE story_id IS NOT NULL AND ranked_at > ${fromNow(-OLDEST)} AND id IN (
    SELECT CASE kind WHEN 'article_indexed' THEN subject_id ELSE other_id END FROM ${events} e
    WHERE kind IN ('story_formed', 'story_joined') OR (kind = 'article_indexed' AND code = 'text'))`;

const threaded = (events: Sql): Sql =>
  sql`SELECT id FROM articles WHERE ranked_at > ${fromNow(-OLDEST)}
    AND story_id IN (SELECT subject_id FROM ${events} e WHERE kind = 'story_threaded')`;

const matching: Finder = async (tx, subscription, events) => {
  const articleIds = await matchingArticles(tx, subscription, await loadMutes(tx, subscription.userId), {
    among: subscription.threadId ? sql`${arrived(events)} UNION ${threaded(events)}` : arrived(events),
  });
  return selectIds(tx, sql`SELECT DISTINCT story_id AS id FROM articles WHERE id = ANY(${articleIds}::text[])`);
};

const FINDERS: Record<Alert, Finder> = {
  search: matching,
  entity: matching,
  thread: matching,
  async coverage(tx, { userId, publishers }, events) {
    const grown = await selectIds(
      tx,
      sql`SELECT story_id AS id FROM articles WHERE id IN (${arrived(events)}) UNION SELECT other_id FROM ${events} e
        WHERE kind = 'story_merged'`,
    );
    const ranked = await rankUnmuted(tx, await reportsOfStories(tx, grown), null, await loadMutes(tx, userId));
    return ranked
      .filter(({ independentReports, at }) => independentReports >= (publishers ?? 0) && at > Date.now() - OLDEST)
      .map(({ id }) => id);
  },
  table: (tx, _, events) =>
    selectIds(
      tx,
      sql`SELECT other_id AS id FROM ${events} e WHERE kind = 'fact_decided' AND code IN ('approved', 'withdrawn')`,
    ),
  edits: (tx, _, events) =>
    selectIds(
      tx,
      sql`SELECT e.other_id AS id FROM ${events} e JOIN articles a ON a.id = e.subject_id JOIN sources s ON s.id = a.source_id
      WHERE e.kind = 'article_revised' AND e.code IN ('edit', 'news') AND s.format <> 'catalogue'`,
    ),
  // These two are states, and not events. Each is told at most once a day.
  proposals: (tx) =>
    selectIds(
      tx,
      sql`SELECT ${isoDay(new Date())}::text AS id WHERE EXISTS (SELECT FROM proposals WHERE status = 'pending')`,
    ),
  sources: (tx) =>
    selectIds(
      tx,
      sql`SELECT id || ' ' || ${isoDay(new Date())} AS id FROM sources WHERE failures >= ${FAILURES_TOLD}
          AND NOT paused AND removed_at IS NULL`,
    ),
  // These go to an admin's other channels too, so tell-admins.ts finds them.
  troubles: async () => [],
};

/** What the events up to `end` hold for an alert that it has not told of, under this id or one that was merged into it. Marks them as told. */
export async function takeNews(tx: Db, subscription: Subscription, end: Cursor): Promise<string[]> {
  const events = sql`(SELECT * FROM events WHERE id > ${subscription.cursor} AND id <= ${end})`;
  const found = uniq(await FINDERS[subscription.about as Alert](tx, subscription, events));
  if (found.length === 0) return [];
  return selectIds(
    tx,
    sql`INSERT INTO alerted SELECT ${subscription.id}, found FROM unnest(${found}::text[]) found
      WHERE NOT EXISTS (SELECT FROM stories JOIN alerted ON subject_id = stories.id
        AND subscription_id = ${subscription.id} WHERE merged_into = found)
      ON CONFLICT DO NOTHING RETURNING subject_id AS id`,
  );
}
