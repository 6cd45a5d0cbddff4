import { sum, uniq, uniqBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { DAY, fromNow, shift } from '@/lib/core/time';
import type { SearchContext } from '@/lib/search/embedder';
import { retrieve, withArticles } from '@/lib/search/retrieve';
import type { Scope } from '@/lib/search/scope';
import { FOR_SUBJECTS } from '@/lib/search/score';
import { termsOf } from '@/lib/text/terms';
import { type Found, storyOf, takeTurns, withRelevance } from './gather';
import type { Plan } from './plan';
import { holdsName } from './unknown-names';

/** Each is looked in only if the one before had no report on the subject. */
const PERIODS = [7 * DAY, 30 * DAY, Infinity];
/** Slower than the front page's, since whoever asks for the latest has been away for some days. */
const SCORING = { ...FOR_SUBJECTS, halfLife: 4 * DAY };
const DEPTH = 3;

/** Keeps those that have the most of something. None are kept if none has any. */
function thoseWithMost<T>(all: T[], countOf: (one: T) => number): T[] {
  const most = Math.max(1, ...all.map(countOf));
  return all.filter((one) => countOf(one) === most);
}

/** The stories whose headlines name the subject and that say the most of the rest of it, the biggest and newest first. */
function storiesOnSubject({ names, subject }: Plan, found: Found[]): Found[][] {
  const termsHeld = (text: string): number => uniq(termsOf(text)).filter((term) => subject.includes(term)).length;
  const headlined = thoseWithMost(found, ({ article: { title } }) =>
    names.length > 0 ? names.filter((name) => holdsName(title, name)).length : termsHeld(title),
  );
  const stories = thoseWithMost([...groupBy(headlined, storyOf).values()], (reports) =>
    termsHeld(reports.map(({ article, text }) => `${article.title} ${text}`).join(' ')),
  );
  const worthOf = (reports: Found[]): number =>
    sum(uniqBy(reports, ({ article }) => article.publisher).map(({ relevance }) => relevance));
  return stories.sort((a, b) => worthOf(b) - worthOf(a));
}

async function reportsSince(context: SearchContext, plan: Plan, scope: Scope): Promise<Found[]> {
  const { passages } = await retrieve(context, { text: plan.topic, terms: plan.subject }, scope, DEPTH);
  const reports = await withArticles(
    context,
    uniqBy(passages, ({ articleId }) => articleId),
  );
  return withRelevance(reports, SCORING).sort((a, b) => b.relevance - a.relevance);
}

/** The reports of the subject's biggest stories of the last days, each story's best before any story's second. */
export async function gatherLatest(context: SearchContext, plan: Plan, scope: Scope): Promise<Found[]> {
  for (const period of PERIODS) {
    const start = period === Infinity ? undefined : shift(scope.to ?? fromNow(0), -period);
    const isNarrower = start !== undefined && !(scope.from && scope.from > start);
    const found = await reportsSince(context, plan, isNarrower ? { ...scope, from: start } : scope);
    const stories = storiesOnSubject(plan, found);
    if (stories.length > 0 || !isNarrower) return takeTurns(stories);
  }
  return [];
}
