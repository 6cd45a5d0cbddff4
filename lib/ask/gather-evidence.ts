import { uniqueBy } from '@/lib/collections';
import { describeStories } from '@/lib/headlines/stories';
import { reportsOfPeriod } from '@/lib/headlines/load-reports';
import { FRONT_PAGE_HOURS, rankStories } from '@/lib/headlines/rank';
import { termsOf } from '@/lib/grounding/terms';
import type { SearchContext } from '@/lib/search/embedder';
import { retrieve, withArticles, type FoundPassage } from '@/lib/search/retrieve';
import type { Scope } from '@/lib/search/scope';
import type { TermStats } from '@/lib/search/term-stats';
import { DAY, HOUR, shift } from '@/lib/time';
import { isCovered } from './is-covered';
import { readPeriod, type Period } from './question-period';

/** Few enough for a small model's context, at 1,200 characters each. */
const PASSAGES_READ = 8;
const CANDIDATES_FOR_LATEST = 30;
/** For "latest", a passage this much older than the newest counts a quarter less. */
const LATEST_HALF_LIFE = 14 * DAY;

/** Words that ask for the news as such, and name no subject. */
const NO_SUBJECT = new Set(
  termsOf(
    'happened happening new news top main big biggest important stories story headlines summary summarize summarise tell going AI reported known know key points anything',
  ),
);

export interface Evidence {
  topic: string;
  covered: boolean;
  /** The question names no subject, so the passages are the openings of the top stories. */
  overview: boolean;
  /** Best first. If the question is not covered, these are merely the nearest. */
  passages: FoundPassage[];
  stats: TermStats;
  vector: number[] | null;
  period: Period | null;
  /** The period in the question had nothing, so all dates were searched. */
  widened: boolean;
}

function newestFirst(passages: FoundPassage[]): FoundPassage[] {
  const newest = Math.max(...passages.map(({ article }) => article.rankedAt.getTime()));
  const freshness = ({ article }: FoundPassage): number =>
    0.5 + 0.5 * 0.5 ** ((newest - article.rankedAt.getTime()) / LATEST_HALF_LIFE);
  return passages
    .map((passage) => ({ ...passage, score: passage.score * freshness(passage) }))
    .sort((a, b) => b.score - a.score);
}

/** For "what happened this week?": the opening of each top story, or of each report of the one story. */
async function openings({ db }: SearchContext, scope: Scope, now: Date): Promise<FoundPassage[]> {
  const {
    from = scope.storyId || scope.to ? shift(scope.to ?? now, -365 * DAY) : shift(now, -FRONT_PAGE_HOURS * HOUR),
    to = now,
    sourceIds,
    storyId,
  } = scope;
  const reports = (await reportsOfPeriod(db, from, to)).filter(
    (report) => (!storyId || report.storyId === storyId) && (!sourceIds?.length || sourceIds.includes(report.sourceId)),
  );
  const stories = await describeStories(db, rankStories(reports, null).slice(0, PASSAGES_READ));
  const articles = uniqueBy(
    stories.flatMap(({ lead, articles: all }) => (storyId ? [lead, ...all] : [lead])),
    ({ id }) => id,
  ).slice(0, PASSAGES_READ);
  return articles.map((article) => ({
    id: article.id,
    articleId: article.id,
    revisionId: article.revisionId,
    text: article.excerpt.replace(/…$/, '') || article.title,
    score: 1,
    matched: [],
    similarity: null,
    article,
  }));
}

async function lookUp(
  context: SearchContext,
  topic: string,
  wantsLatest: boolean,
  scope: Scope,
  now: Date,
): Promise<Omit<Evidence, 'period' | 'widened'>> {
  if (termsOf(topic).every((term) => NO_SUBJECT.has(term))) {
    const passages = await openings(context, scope, now);
    return {
      topic,
      covered: passages.length > 0,
      overview: true,
      passages,
      stats: { terms: [], passages: 0, meanLength: 1 },
      vector: null,
    };
  }
  const retrieval = await retrieve(context, topic, scope);
  const found = await withArticles(
    context,
    retrieval.passages.slice(0, wantsLatest ? CANDIDATES_FOR_LATEST : PASSAGES_READ),
  );
  return {
    ...retrieval,
    topic,
    covered: isCovered(topic, retrieval),
    overview: false,
    passages: (wantsLatest ? newestFirst(found) : found).slice(0, PASSAGES_READ),
  };
}

/** Dates that the asker set are kept to. Dates read from the question are widened when they hold nothing. */
export async function gatherEvidence(
  context: SearchContext,
  question: string,
  scope: Scope,
  now = new Date(),
): Promise<Evidence> {
  const { topic, period, wantsLatest } = readPeriod(question, now);
  const fixed = scope.from || scope.to ? { from: scope.from, to: scope.to } : null;
  const inPeriod = await lookUp(context, topic, wantsLatest, { ...scope, ...(fixed ?? period) }, now);
  if (inPeriod.covered || fixed || !period) return { ...inPeriod, period: fixed ?? period, widened: false };
  return { ...(await lookUp(context, topic, wantsLatest, scope, now)), period, widened: true };
}
