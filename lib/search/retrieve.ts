import { sum, uniq } from 'es-toolkit';
import { toSql } from 'pgvector';
import { summariesById, type ArticleSummary } from '@/lib/articles/article-summary';
import { groupBy } from '@/lib/core/collections';
import { select, sql } from '@/lib/db/sql';
import { termsOf } from '@/lib/text/terms';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { keywordCandidates, vectorCandidates } from './candidates';
import { diversify } from './diversify';
import { embedIfReady, type SearchContext } from './embedder';
import { oneCopyEach } from './one-copy-each';
import type { Constraints } from './scope';
import { FOR_PASSAGES, type Match, scoreOf } from './score';
import { scoreWords } from './score-words';
import { loadTermStats, type TermStats } from './term-stats';

export const MAX_QUERY_TERMS = 64;
const KEYWORD_CANDIDATES = 120;
const VECTOR_CANDIDATES = 50;

/** A passage with none of the query's words must be at least this near in meaning. Unrelated texts seldom reach it. */
const LEAST_SIMILARITY = 0.35;

export interface Passage extends Match {
  id: string;
  articleId: string;
  revisionId: string;
  text: SanitizedText;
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

type Candidate = Omit<Passage, 'score' | 'matched' | keyof Match> & {
  length: number;
  places: Record<string, number[]> | null;
};

function loadCandidates(
  { db, embedder }: SearchContext,
  ids: string[],
  terms: string[],
  vector: number[] | null,
): Promise<Candidate[]> {
  const similarity = vector
    ? sql`(SELECT -(embedding <#> ${toSql(vector)}::vector) FROM passage_vectors
        WHERE passage_id = p.id AND model = ${embedder.model})`
    : sql`NULL::float8`;
  return select(
    db,
    sql`SELECT id, article_id AS "articleId", revision_id AS "revisionId", text, term_count AS length,
        ${similarity} AS similarity,
          (SELECT json_object_agg(lexeme, positions)
            FROM unnest(ts_filter(setweight(terms, 'A', ${terms}::text[]), '{a}'))) AS places
        FROM passages p WHERE id = ANY(${ids}::text[]) ORDER BY id`,
  );
}

const matchedBy = ({ places }: Candidate): string[] => Object.keys(places ?? {});

/** From 0 to 1, by article. */
function scoreArticles(candidates: Candidate[], { terms }: TermStats): Map<string, number> {
  const weights = [...groupBy(candidates, ({ articleId }) => articleId)].map(([articleId, own]) => {
    const held = new Set(own.flatMap(matchedBy));
    return [articleId, sum(terms.map(({ term, weight }) => (held.has(term) ? weight : 0)))] as const;
  });
  const best = Math.max(0, ...weights.map(([, weight]) => weight)) || 1;
  return new Map(weights.map(([articleId, weight]) => [articleId, weight / best]));
}

function fuse(candidates: Candidate[], query: string[], stats: TermStats): Passage[] {
  const matches = candidates.map(({ length, places }) => ({ length, places: new Map(Object.entries(places ?? {})) }));
  const byWords = scoreWords(matches, query, stats);
  const byArticle = scoreArticles(candidates, stats);
  const bestSimilarity = Math.max(LEAST_SIMILARITY, ...candidates.map(({ similarity }) => similarity ?? 0));
  return candidates.map((candidate, index) => {
    const { id, articleId, revisionId, text, similarity } = candidate;
    const words = byWords[index] ?? 0;
    const match = {
      byWords: words,
      byMeaning: similarity === null ? words : similarity / bestSimilarity,
      byArticle: byArticle.get(articleId) ?? 0,
    };
    const score = scoreOf(match, FOR_PASSAGES);
    return { id, articleId, revisionId, text, similarity, matched: matchedBy(candidate), ...match, score };
  });
}

/** Words and vectors, fused. `query.terms` default to all of the text's. `depth` multiplies how many candidates are looked at, for later pages of results. */
export async function retrieve(
  context: SearchContext,
  query: { text: string; terms?: string[] },
  constraints: Constraints = {},
  depth = 1,
): Promise<Retrieval> {
  const { db, embedder } = context;
  const inOrder = query.terms ?? termsOf(query.text);
  const terms = uniq(inOrder).slice(0, MAX_QUERY_TERMS);
  const embedding = embedIfReady(context, [query.text]);
  const stats = await loadTermStats(db, terms);
  const byWords = await keywordCandidates(context, stats.terms, constraints, KEYWORD_CANDIDATES * depth);
  const vector = (await embedding)?.[0] ?? null;
  const byMeaning = vector
    ? await vectorCandidates(db, embedder.model, vector, constraints, VECTOR_CANDIDATES * Math.min(depth, 2))
    : [];
  context.signal?.throwIfAborted();
  const candidates = await loadCandidates(context, uniq([...byWords, ...byMeaning]), terms, vector);
  const relevant = fuse(candidates, inOrder, stats).filter(
    ({ matched, similarity }) => matched.length > 0 || (similarity ?? 0) >= LEAST_SIMILARITY,
  );
  return { passages: diversify(oneCopyEach(relevant.sort((a, b) => b.score - a.score)), stats), stats, vector };
}

export async function withArticles({ db }: SearchContext, passages: readonly Passage[]): Promise<FoundPassage[]> {
  const articles = await summariesById(db, uniq(passages.map(({ articleId }) => articleId)));
  return passages.flatMap((passage) => {
    const article = articles.get(passage.articleId);
    return article ? [{ ...passage, article }] : [];
  });
}
