// The stories nearest to one by TF-IDF cosine. Many are of another affair, so they are only suggested.
import { sum, uniq } from 'es-toolkit';
import { groupBy, idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import { describeStories, type Story } from '@/lib/headlines/stories';
import { termsIn } from '@/lib/headlines/story-index';
import { storiesInThread } from '@/lib/headlines/threads';
import { toTsquery } from '@/lib/search/lexemes';
import { loadTermStats, type WeightedTerm } from '@/lib/search/term-stats';
import { type Mutes, rankUnmuted } from './mutes';

const SUGGESTED = 5;
/** A story whose words are less alike than this is not offered as related. */
const LEAST_COSINE = 0.25;
/** A term of a headline counts as this many of an opening. */
const HEADLINE_COUNT = 2;
// These bound the work, however large the archive is.
const REPORTS_READ = 6;
const TERMS_LOOKED_UP = 16;
const PASSAGES_VISITED = 3000;
const STORIES_COMPARED = 60;

/** By term, how often a story's reports have it. */
type Counts = Map<string, number>;
type Vector = Map<string, number>;

/** Clustering's own terms for a model or a sum are not in the index, which has their words. */
const isIndexed = (term: string): boolean => !/^[@$]/.test(term);

/** Of each story's earliest reports. A roundup is near to everything, so it has none. */
async function countTerms(db: Db, storyIds: string[]): Promise<Map<string, Counts>> {
  const reports = await select<{ storyId: string; title: string; lead: string }>(
    db,
    sql`SELECT story AS "storyId", story_features->>'title' AS title, story_features->>'lead' AS lead
      FROM unnest(${storyIds}::text[]) story, LATERAL (SELECT story_features FROM articles
        WHERE story_id = story AND story_features IS NOT NULL AND form <> 'roundup'
        ORDER BY ranked_at, id LIMIT ${REPORTS_READ}) earliest`,
  );
  const byStory = new Map<string, Counts>();
  for (const [id, own] of groupBy(reports, ({ storyId }) => storyId)) {
    const counts: Counts = new Map();
    const add = (list: string, count: number): void => {
      for (const term of termsIn(list).filter(isIndexed)) counts.set(term, (counts.get(term) ?? 0) + count);
    };
    for (const { title, lead } of own) {
      add(title, HEADLINE_COUNT);
      add(lead, 1);
    }
    byStory.set(id, counts);
  }
  return byStory;
}

async function rarities(db: Db, all: Counts[]): Promise<Map<string, WeightedTerm>> {
  const { terms } = await loadTermStats(db, uniq(all.flatMap((counts) => [...counts.keys()])));
  return new Map(terms.map((one) => [one.term, one]));
}

/** Of length 1. */
function vectorOf(counts: Counts, rarity: Map<string, WeightedTerm>): Vector {
  const weights = [...counts].map(([term, count]) => ({ term, weight: count * (rarity.get(term)?.weight ?? 0) }));
  const length = Math.hypot(...weights.map(({ weight }) => weight)) || 1;
  return new Map(weights.map(({ term, weight }) => [term, weight / length]));
}

const cosine = (one: Vector, other: Vector): number =>
  sum([...one].map(([term, weight]) => weight * (other.get(term) ?? 0)));

/** Its weightiest terms, less those that too many passages have. */
function termsToLookUp(vector: Vector, rarity: Map<string, WeightedTerm>): string[] {
  const chosen: string[] = [];
  let visitsLeft = PASSAGES_VISITED;
  for (const [term] of [...vector].sort(([, a], [, b]) => b - a)) {
    const holders = rarity.get(term)?.count ?? 0;
    // A term that one passage has leads only to the story itself.
    if (holders < 2 || holders > visitsLeft) continue;
    visitsLeft -= holders;
    if (chosen.push(term) === TERMS_LOOKED_UP) break;
  }
  return chosen;
}

/** The stories outside its thread whose headlines and openings hold most weight of those terms. */
async function candidatesFor(db: Db, threadId: string, terms: string[], vector: Vector): Promise<string[]> {
  if (terms.length === 0) return [];
  // Whole numbers add up the same in any order.
  const weights = terms.map((term) => Math.ceil(1000 * (vector.get(term) ?? 0)));
  const stories = await select<{ id: string }>(
    db,
    sql`WITH found AS MATERIALIZED (SELECT story_id, ranked_at,
          concat(' ', story_features->>'title', ' ', story_features->>'lead', ' ') AS words
        FROM articles WHERE form <> 'roundup' AND story_id NOT IN (${storiesInThread(threadId)})
          AND id = ANY(ARRAY(SELECT article_id FROM passages WHERE terms @@ ${toTsquery(terms, '|')}::tsquery)))
      SELECT story_id AS id FROM found, LATERAL (SELECT sum(weight) AS held
        FROM unnest(${terms.map((term) => ` ${term} `)}::text[], ${weights}::int[]) AS wanted (term, weight)
        WHERE strpos(words, term) > 0) shared
      WHERE held > 0 GROUP BY story_id ORDER BY max(held) DESC, max(ranked_at) DESC, story_id LIMIT ${STORIES_COMPARED}`,
  );
  return idsOf(stories);
}

/** Nearest first. */
export async function nearestStories(
  db: Db,
  { id, threadId }: Pick<Story, 'id' | 'threadId'>,
): Promise<{ id: string; cosine: number }[]> {
  const own = (await countTerms(db, [id])).get(id);
  if (!own) return [];
  const ownRarity = await rarities(db, [own]);
  const vector = vectorOf(own, ownRarity);
  const others = await countTerms(db, await candidatesFor(db, threadId, termsToLookUp(vector, ownRarity), vector));
  const rarity = await rarities(db, [...others.values()]);
  return [...others]
    .map(([otherId, counts]) => ({ id: otherId, cosine: cosine(vector, vectorOf(counts, rarity)) }))
    .sort((a, b) => b.cosine - a.cosine || (a.id < b.id ? -1 : 1));
}

/** None of them is in its thread. */
export async function relatedStories(db: Db, story: Story, mutes: Mutes): Promise<Story[]> {
  const ids = idsOf((await nearestStories(db, story)).filter((near) => near.cosine >= LEAST_COSINE));
  if (ids.length === 0) return [];
  const unmuted = await rankUnmuted(db, await reportsOfStories(db, ids), null, mutes);
  const nearestFirst = unmuted.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return describeStories(db, nearestFirst.slice(0, SUGGESTED));
}
