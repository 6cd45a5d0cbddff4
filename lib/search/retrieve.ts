import { toSql } from 'pgvector';
import { summariesById, type ArticleSummary } from '@/lib/articles/article-summary';
import { sum, unique, uniqueBy } from '@/lib/collections';
import { select, sql } from '@/lib/db/sql';
import { termsOf } from '@/lib/grounding/terms';
import { keywordCandidates, vectorCandidates } from './candidates';
import { embedIfReady, type SearchContext } from './embedder';
import type { Constraints } from './scope';
import { loadTermStats, type TermStats } from './term-stats';

export const MAX_QUERY_TERMS = 64;
const KEYWORD_CANDIDATES = 120;
const VECTOR_CANDIDATES = 50;

// BM25's usual constants.
const [K1, B] = [1.2, 0.75];
/** The share of the score that meaning has, beside words. */
const VECTOR_SHARE = 0.35;
/** A passage with none of the query's words must be at least this near in meaning. Unrelated texts seldom reach it. */
const LEAST_SIMILARITY = 0.35;
/** Each further passage of one article counts this much of the one before, so that other articles get a turn. */
const REPEAT_DISCOUNT = 0.93;

export interface Passage {
  id: string;
  articleId: string;
  revisionId: string;
  text: string;
  score: number;
  /** The query's terms that it or its title holds. */
  matched: string[];
  /** Null without a vector. */
  similarity: number | null;
}

export type FoundPassage = Passage & { article: ArticleSummary };

export interface Retrieval {
  /** Best first. */
  passages: Passage[];
  stats: TermStats;
  vector: number[] | null;
}

type Candidate = Omit<Passage, 'score' | 'matched'> & { length: number; counts: Record<string, number> | null };

function loadCandidates(
  { db, embedder }: SearchContext,
  ids: string[],
  terms: string[],
  vector: number[] | null,
): Promise<Candidate[]> {
  const similarity = vector
    ? sql`(SELECT -(embedding <#> ${toSql(vector)}::vector) FROM passage_vectors WHERE passage_id = p.id AND model = ${embedder.model})`
    : sql`NULL::float8`;
  return select(
    db,
    sql`SELECT id, article_id AS "articleId", revision_id AS "revisionId", text, term_count AS length, ${similarity} AS similarity,
          (SELECT json_object_agg(lexeme, cardinality(positions)) FROM unnest(ts_filter(setweight(terms, 'A', ${terms}::text[]), '{a}'))) AS counts
        FROM passages p WHERE id = ANY(${ids}::text[]) ORDER BY id`,
  );
}

function bm25({ counts, length }: Candidate, { terms, meanLength }: TermStats): number {
  const saturation = K1 * (1 - B + (B * length) / meanLength);
  const times = new Map(Object.entries(counts ?? {}));
  return sum(
    terms.map(
      ({ term, weight }) => (weight * (times.get(term) ?? 0) * (K1 + 1)) / ((times.get(term) ?? 0) + saturation),
    ),
  );
}

/** Each score as a share of the best. A passage that has no vector yet goes by its words alone. */
function fuse(candidates: Candidate[], stats: TermStats): Passage[] {
  const keyword = candidates.map((candidate) => bm25(candidate, stats));
  const [bestKeyword, bestSimilarity] = [
    Math.max(1e-9, ...keyword),
    Math.max(LEAST_SIMILARITY, ...candidates.map(({ similarity }) => similarity ?? 0)),
  ];
  return candidates.map(({ id, articleId, revisionId, text, similarity, counts }, index) => {
    const words = (keyword[index] ?? 0) / bestKeyword;
    const meaning = similarity === null ? words : similarity / bestSimilarity;
    return {
      id,
      articleId,
      revisionId,
      text,
      similarity,
      matched: Object.keys(counts ?? {}),
      score: (1 - VECTOR_SHARE) * words + VECTOR_SHARE * meaning,
    };
  });
}

const byScore = (a: Passage, b: Passage): number => b.score - a.score;

function diversify(passages: Passage[]): Passage[] {
  const seen = new Map<string, number>();
  // A wire text is shown once, whatever the punctuation or credit line that each copy gave it.
  const originals = uniqueBy(passages.sort(byScore), ({ text, id }) =>
    text.length < 80
      ? id
      : text
          .toLowerCase()
          .replace(/[^\p{L}\p{N}]/gu, '')
          .slice(0, 400),
  );
  const discounted = originals.map((passage) => {
    const before = seen.get(passage.articleId) ?? 0;
    seen.set(passage.articleId, before + 1);
    return { ...passage, score: passage.score * REPEAT_DISCOUNT ** before };
  });
  return discounted.sort(byScore);
}

/** BM25 and vectors, fused. `depth` multiplies how many candidates are looked at, for later pages of results. */
export async function retrieve(
  context: SearchContext,
  query: string,
  constraints: Constraints = {},
  depth = 1,
): Promise<Retrieval> {
  const { db, embedder } = context;
  const terms = unique(termsOf(query)).slice(0, MAX_QUERY_TERMS);
  const embedding = embedIfReady(context, [query]);
  const stats = await loadTermStats(db, terms);
  const byWords = await keywordCandidates(db, stats.terms, constraints, KEYWORD_CANDIDATES * depth);
  const vector = (await embedding)?.[0] ?? null;
  const byMeaning = vector ? await vectorCandidates(db, embedder.model, vector, constraints, VECTOR_CANDIDATES) : [];
  const candidates = await loadCandidates(context, unique([...byWords, ...byMeaning]), terms, vector);
  const relevant = fuse(candidates, stats).filter(
    ({ matched, similarity }) => matched.length > 0 || (similarity ?? 0) >= LEAST_SIMILARITY,
  );
  return { passages: diversify(relevant), stats, vector };
}

export async function withArticles({ db }: SearchContext, passages: readonly Passage[]): Promise<FoundPassage[]> {
  const articles = await summariesById(db, unique(passages.map(({ articleId }) => articleId)));
  return passages.flatMap((passage) => {
    const article = articles.get(passage.articleId);
    return article ? [{ ...passage, article }] : [];
  });
}
