import { unique, uniqueBy } from '@/lib/core/collections';
import { DAY, HOUR, shift } from '@/lib/core/time';
import { reportsOfPeriod } from '@/lib/headlines/load-reports';
import { FRONT_PAGE_HOURS, rankStories } from '@/lib/headlines/rank';
import { describeStories } from '@/lib/headlines/stories';
import type { SearchContext } from '@/lib/search/embedder';
import { retrieve, withArticles, type FoundPassage } from '@/lib/search/retrieve';
import type { Scope } from '@/lib/search/scope';
import { readPeriod, type Period, type TimedQuestion } from '@/lib/text/periods';
import { partOf } from '@/lib/text/strings';
import { termsOf } from '@/lib/text/terms';
import { usageIn } from '@/lib/text/names';
import { isEveryday, tellingTerms } from './everyday-words';
import { isCovered, type Findings } from './is-covered';
import { namesIn, type Name } from './question-names';

/** Few enough for a small model's context, at 1,200 characters each. */
const PASSAGES_READ = 8;
/** How many are looked through for the question's names, its publisher and, for "latest", the newest. */
const PASSAGES_CONSIDERED = 40;
/** A passage with less than this share of the best score is not read. It would cost tokens, and be listed as a source. */
const LEAST_SCORE = 0.4;
/** Enough to lift a named publisher's passage over others that are about as good, and no more. */
const NAMED_PUBLISHER_BOOST = 1.5;
/** For "latest", a passage this much older than the newest counts a quarter less. */
const LATEST_HALF_LIFE = 14 * DAY;

/** Words that ask for the news as such, and name no subject. */
const NO_SUBJECT = new Set(termsOf('new top main big biggest important stories headlines going AI key points'));

export interface Evidence extends Findings {
  covered: boolean;
  /** The question names no subject, so the passages are the openings of the top stories. */
  overview: boolean;
  /** Best first. If the question is not covered, these are merely the nearest. */
  passages: FoundPassage[];
  vector: number[] | null;
  period: Period | null;
  /** The period in the question had nothing, so all dates were searched. */
  widened: boolean;
}

function newestFirst(passages: FoundPassage[]): FoundPassage[] {
  const newest = Math.max(...passages.map(({ article }) => article.rankedAt.getTime()));
  const freshness = ({ article }: FoundPassage): number =>
    0.5 + 0.5 * 0.5 ** ((newest - article.rankedAt.getTime()) / LATEST_HALF_LIFE);
  return passages.map((passage) => ({ ...passage, score: passage.score * freshness(passage) }));
}

/** "What did the Ledger say?" A publisher's name is in none of its passages, yet each of them matches it. */
function creditPublisher(passage: FoundPassage, terms: readonly string[]): FoundPassage {
  const name = termsOf(passage.article.publisher.replace(/\.\w+$/, ''));
  const given = name.filter((term) => terms.includes(term));
  const telling = name.filter((term) => !isEveryday(term, term));
  const isNamed = given.length > 0 && (given.length === name.length || telling.some((term) => given.includes(term)));
  if (!isNamed || given.every((term) => passage.matched.includes(term))) return passage;
  return { ...passage, matched: unique([...passage.matched, ...given]), score: passage.score * NAMED_PUBLISHER_BOOST };
}

/** The strong passages, and the best on each name, so that a comparison keeps its weaker side. */
function worthReading(passages: FoundPassage[], names: readonly Name[]): FoundPassage[] {
  const onNames = names.map(({ term }) => passages.find(({ matched }) => matched.includes(term)));
  const least = LEAST_SCORE * (passages[0]?.score ?? 0);
  return passages.filter((passage) => passage.score >= least || onNames.includes(passage));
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
    text: partOf(article.excerpt, 0, article.excerpt.endsWith('…') ? -1 : undefined) || article.title,
    score: 1,
    matched: [],
    similarity: null,
    article,
  }));
}

async function lookUp(
  context: SearchContext,
  { topic, wantsLatest, period }: TimedQuestion,
  scope: Scope,
  now: Date,
): Promise<Omit<Evidence, 'period' | 'widened'>> {
  const terms = tellingTerms(topic);
  // "Why?" and "Who is it?" have no subject either, but do not ask for the news.
  const asksForNews = termsOf(topic).length > 0 || wantsLatest || period !== null;
  if (terms.every((term) => NO_SUBJECT.has(term)) && asksForNews) {
    const passages = await openings(context, scope, now);
    return {
      topic,
      covered: passages.length > 0,
      overview: true,
      names: [],
      passages,
      stats: { terms: [], passages: 0, meanLength: 1 },
      vector: null,
    };
  }
  const { stats, vector, passages: all } = await retrieve(context, { text: topic, terms }, scope);
  const found = await withArticles(context, all.slice(0, PASSAGES_CONSIDERED));
  const names = namesIn(topic, usageIn(found.flatMap(({ text, article }) => [text, article.title])));
  const credited = found.map((passage) => creditPublisher(passage, terms));
  const passages = (wantsLatest ? newestFirst(credited) : credited).sort((a, b) => b.score - a.score);
  const covered = isCovered({ topic, names, passages, stats }, context.embedder.model);
  const read = (covered ? worthReading(passages, names) : passages).slice(0, PASSAGES_READ);
  return { topic, covered, overview: false, names, stats, vector, passages: read };
}

/** Dates that the asker set are kept to. Dates read from the question are widened when they hold nothing. */
export async function gatherEvidence(
  context: SearchContext,
  question: string,
  scope: Scope,
  now = new Date(),
): Promise<Evidence> {
  const timed = readPeriod(question, now);
  const { period } = timed;
  const fixed = scope.from || scope.to ? { from: scope.from, to: scope.to } : null;
  const inPeriod = await lookUp(context, timed, { ...scope, ...(fixed ?? period) }, now);
  if (inPeriod.covered || fixed || !period) return { ...inPeriod, period: fixed ?? period, widened: false };
  return { ...(await lookUp(context, timed, scope, now)), period, widened: true };
}
