import { uniqBy } from 'es-toolkit';
import { revisionTexts } from '@/lib/articles/revision-texts';
import type { Db } from '@/lib/db/client';
import { storiesOn } from '@/lib/entities/coverage';
import { storiesById } from '@/lib/headlines/stories';
import { topStoriesOf } from '@/lib/headlines/top-stories';
import type { SearchContext } from '@/lib/search/embedder';
import { type FoundPassage, retrieve, withArticles } from '@/lib/search/retrieve';
import type { Scope } from '@/lib/search/scope';
import { scoreOf, type Scoring } from '@/lib/search/score';
import { splitPassages } from '@/lib/search/split-passages';
import { partOf } from '@/lib/text/strings';
import type { Evidence } from '@/lib/writing/evidence';

export interface Found extends Evidence {
  /** How near it is to the search that found it. Scores of one search can be compared. */
  relevance: number;
}

type FoundBySearch = FoundPassage & Found;

const DEPTH = 2;
const MOST_FOUND = 80;
const TOP_STORIES = 30;

export const storyOf = ({ article }: Evidence): string => article.storyId ?? article.id;

export function withRelevance(passages: FoundPassage[], scoring: Scoring): FoundBySearch[] {
  return passages.map((passage) => ({
    ...passage,
    date: passage.article.publishedAt,
    relevance: scoreOf(passage, scoring, Date.now() - passage.article.rankedAt.getTime()),
  }));
}

export function takeTurns<T>(rankings: T[][]): T[] {
  const placed = rankings.flatMap((ranking) => ranking.map((item, place) => ({ item, place })));
  return placed.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

/** Two rankings: of articles, each by its best passage and mostly by meaning, and of passages, mostly by words. */
async function rankingsFor(
  context: SearchContext,
  search: string,
  scope: Scope,
  scoring: Scoring,
): Promise<FoundBySearch[][]> {
  const { passages } = await retrieve(context, { text: search }, scope, DEPTH);
  const found = withRelevance(await withArticles(context, passages), scoring);
  const byRelevance = found.toSorted((a, b) => b.relevance - a.relevance);
  return [uniqBy(byRelevance, ({ articleId }) => articleId), found];
}

export async function topStories({ db }: SearchContext, scope: Scope): Promise<Found[]> {
  const stories = scope.entityId
    ? await storiesById(db, await storiesOn(db, scope.entityId, { ...scope, isAbout: true, limit: TOP_STORIES }))
    : await topStoriesOf(db, scope, TOP_STORIES);
  const articles = stories.flatMap((story) => (scope.storyId ? story.articles : [story.lead]));
  return articles.map((article) => {
    const { excerpt, title, revisionId, publishedAt } = article;
    const text = partOf(excerpt, 0, excerpt.endsWith('…') ? -1 : undefined) || title;
    return { article, revisionId, text, date: publishedAt, relevance: 1 };
  });
}

/** The passages that the searches find, in turns, so that each is met near the top. */
export async function gather(
  context: SearchContext,
  searches: string[],
  scope: Scope,
  scoring: Scoring,
): Promise<Found[]> {
  const rankings: FoundBySearch[][] = [];
  for (const search of searches) rankings.push(...(await rankingsFor(context, search, scope, scoring)));
  return uniqBy(takeTurns(rankings), ({ id }) => id).slice(0, MOST_FOUND);
}

/** Every passage of the article that this one is from, in order. */
export async function wholeArticle(db: Db, passage: Found): Promise<Found[]> {
  const [revision] = await revisionTexts(db, [passage.revisionId]);
  return splitPassages(revision?.text ?? passage.text).map((text) => ({ ...passage, text }));
}
