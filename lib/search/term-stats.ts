import { uniq } from 'es-toolkit';
import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { execute, select, sql } from '@/lib/db/sql';

// No term is empty or holds a space, so these two rows can keep the totals.
const ALL_PASSAGES = '';
const ALL_TERMS = ' ';

export interface WeightedTerm {
  term: string;
  /** How many passages hold it. */
  count: number;
  /** BM25's inverse document frequency. */
  weight: number;
}

export interface TermStats {
  /** Rarest first. */
  terms: WeightedTerm[];
  passages: number;
  meanLength: number;
}

export interface CountedPassage {
  articleId: string;
  distinct: string[];
  termCount: number;
}

async function membersAmong(tx: Db, articleIds: string[]): Promise<Set<string>> {
  const articles = await select<{ id: string }>(
    tx,
    sql`SELECT a.id FROM articles a JOIN sources s ON s.id = a.source_id WHERE a.id = ANY(${articleIds}::text[])
        AND s.visibility = 'members'`,
  );
  return new Set(idsOf(articles));
}

function countChanges(added: CountedPassage[], removed: CountedPassage[]): Map<string, number> {
  const changes = new Map<string, number>();
  const change = (term: string, by: number): unknown => changes.set(term, (changes.get(term) ?? 0) + by);
  function count({ distinct, termCount }: CountedPassage, sign: number): void {
    for (const term of [ALL_PASSAGES, ...distinct]) change(term, sign);
    change(ALL_TERMS, sign * termCount);
  }
  for (const passage of added) count(passage, 1);
  for (const passage of removed) count(passage, -1);
  return changes;
}

/** Postgres's own ranking knows nothing of how rare a term is, so we count. Call it under the index lock. */
export async function updateTermStats(tx: Db, added: CountedPassage[], removed: CountedPassage[]): Promise<void> {
  const changes = countChanges(added, removed);
  if (changes.size === 0) return;
  const members = await membersAmong(tx, uniq([...added, ...removed].map(({ articleId }) => articleId)));
  const isOfMembers = ({ articleId }: CountedPassage): boolean => members.has(articleId);
  const ofMembers = countChanges(added.filter(isOfMembers), removed.filter(isOfMembers));
  // In the order of the index, each page of it is visited once.
  const terms = [...changes.keys()].sort();
  await execute(
    tx,
    sql`INSERT INTO term_stats (term, count, members_count)
        SELECT * FROM unnest(${terms}::text[], ${terms.map((term) => changes.get(term))}::int[],
          ${terms.map((term) => ofMembers.get(term) ?? 0)}::int[])
        ON CONFLICT (term) DO UPDATE SET count = term_stats.count + excluded.count,
          members_count = term_stats.members_count + excluded.members_count`,
  );
  if (removed.length > 0)
    await execute(tx, sql`DELETE FROM term_stats WHERE term = ANY(${terms}::text[]) AND count <= 0`);
}

export async function loadTermStats(db: Db, wanted: readonly string[]): Promise<TermStats> {
  const rows = await select<{ term: string; count: number }>(
    db,
    sql`SELECT term, count::float8 FROM term_stats WHERE term = ANY(${[ALL_PASSAGES, ALL_TERMS, ...wanted]}::text[])`,
  );
  const counts = new Map(rows.map(({ term, count }) => [term, count]));
  const countOf = (term: string): number => counts.get(term) ?? 0;
  const passages = countOf(ALL_PASSAGES);
  const terms = wanted.map((term) => ({
    term,
    count: countOf(term),
    weight: Math.log(1 + (passages - countOf(term) + 0.5) / (countOf(term) + 0.5)),
  }));
  return {
    terms: terms.sort((a, b) => a.count - b.count),
    passages,
    meanLength: countOf(ALL_TERMS) / Math.max(1, passages) || 1,
  };
}
