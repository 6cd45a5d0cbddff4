import { uniq } from 'es-toolkit';
import { toSql } from 'pgvector';
import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { join, select, sql } from '@/lib/db/sql';
import { toTsquery } from './lexemes';
import { isNarrowed, within, type Constraints } from './scope';
import type { WeightedTerm } from './term-stats';
import { asIndexed } from './vector-index';

/** How many passages one keyword query may look at. It is what keeps the time flat as the archive grows. */
const KEYWORD_BUDGET = 3000;
/** How many of a query's rarest terms help to choose the passages of each of several phrases. Each adds to every statement. */
const WEIGHED_BESIDE_A_LIST = 8;
/** A scope with no more passages than this is searched exactly: the vector index is at its worst under a tight filter. */
const EXACT_SEARCH_LIMIT = 10_000;

/** The rarest terms whose passages together fit the budget. A passage with none of them is unlikely to rank. */
function rarest(terms: WeightedTerm[]): WeightedTerm[] {
  let total = 0;
  return terms.filter(({ count }) => (total += count) <= KEYWORD_BUDGET);
}

/** Passages with the most weight of query terms, a cheap stand-in for BM25 that decides which are scored in full. */
async function heaviestPassages(
  db: Db,
  all: WeightedTerm[],
  constraints: Constraints,
  limit: number,
  budget: number,
): Promise<string[]> {
  const terms = all.filter(({ count }) => count > 0);
  if (terms.length === 0) return [];
  const query = (some: WeightedTerm[], operator: '&' | '|'): string =>
    toTsquery(
      some.map(({ term }) => term),
      operator,
    );
  const weight = join(
    terms.map((term) => sql`(terms @@ ${query([term], '|')}::tsquery)::int * ${term.weight}::float8`),
    ' + ',
  );
  const found = new Set<string>();
  for (const wanted of uniq([query(rarest(terms), '|'), query(terms, '&'), query(terms, '|')]).filter(Boolean)) {
    // Ids begin with their article's, so past the budget it is the newest that are kept.
    const rows = await select<{ id: string }>(
      db,
      sql`SELECT id FROM (SELECT p.id, p.terms, p.term_count FROM passages p WHERE p.terms @@ ${wanted}::tsquery
          AND ${within(constraints)}
                          ORDER BY p.id DESC LIMIT ${budget}) matching
          ORDER BY ${weight} DESC, ts_rank(terms, ${query(terms.slice(0, 3), '|')}::tsquery) DESC, id DESC
          LIMIT ${limit}`,
    );
    for (const id of idsOf(rows)) found.add(id);
    if (found.size >= limit || rarest(terms).length === terms.length) break;
  }
  return [...found];
}

/** Each list of `anyOf` has an equal share of the limit and the budget, so that a common one cannot crowd out the others. */
export async function keywordCandidates(
  { db, signal }: { db: Db; signal?: AbortSignal },
  terms: WeightedTerm[],
  { anyOf = [], ...constraints }: Constraints,
  limit: number,
): Promise<string[]> {
  if (anyOf.length <= 1) return heaviestPassages(db, terms, { ...constraints, anyOf }, limit, KEYWORD_BUDGET);
  const shareOf = (whole: number): number => Math.ceil(whole / anyOf.length);
  const found: string[] = [];
  for (const list of anyOf) {
    signal?.throwIfAborted();
    const weighed = terms.filter(({ term }, place) => place < WEIGHED_BESIDE_A_LIST || list.includes(term));
    const own = { ...constraints, anyOf: [list] };
    found.push(...(await heaviestPassages(db, weighed, own, shareOf(limit), shareOf(KEYWORD_BUDGET))));
  }
  return found;
}

async function isSmall(db: Db, constraints: Constraints): Promise<boolean> {
  if (!isNarrowed(constraints)) return false;
  const beyond = await select(
    db,
    sql`SELECT 1 AS found FROM passages p WHERE ${within(constraints)} OFFSET ${EXACT_SEARCH_LIMIT} LIMIT 1`,
  );
  return beyond.length === 0;
}

export async function vectorCandidates(
  db: Db,
  model: string,
  vector: number[],
  constraints: Constraints,
  limit: number,
): Promise<string[]> {
  const distance = sql`${asIndexed(sql`v.embedding`, vector.length)} <#> ${asIndexed(sql`${toSql(vector)}`, vector.length)}`;
  // Adding zero hides the expression from the index.
  const order = (await isSmall(db, constraints)) ? sql`(${distance}) + 0` : distance;
  return idsOf(
    await select(
      db,
      sql`SELECT p.id FROM passage_vectors v JOIN passages p ON p.id = v.passage_id
        WHERE v.model = ${model} AND ${within(constraints)} ORDER BY ${order} LIMIT ${limit}`,
    ),
  );
}
