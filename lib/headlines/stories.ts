import { summariesById, type ArticleSummary } from '@/lib/articles/article-summary';
import { uniqueBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { pageOfList, pageQuery, type Page, type PageQuery } from '@/lib/core/paging';
import { timeParameter } from '@/lib/core/period-query';
import { HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { reportsOfPeriod, reportsOfStories, type StoryReport } from './load-reports';
import { FRONT_PAGE_HOURS, rankStories, type Factors, type RankedStory } from './rank';

export const headlinesQuery = pageQuery.extend({
  at: timeParameter('end').optional().describe('Any time; a bare day means its end. By default, now.'),
});

export type Ranked = RankedStory<StoryReport>;

export interface Story {
  id: string;
  title: SanitizedText;
  score: number;
  factors: Factors;
  independentReports: number;
  at: Date;
  topic: string | null;
  /** Written by a model, and looked up only after ranking. */
  note: string | null;
  lead: ArticleSummary;
  articles: ArticleSummary[];
}

/** The stories of the 72 hours before `at`, best first. */
export async function rankedAt(db: Db, at: Date): Promise<Ranked[]> {
  return rankStories(await reportsOfPeriod(db, shift(at, -FRONT_PAGE_HOURS * HOUR), at), at.getTime());
}

/** Adds the words to stories whose order is already settled. */
export async function describeStories(db: Db, ranked: readonly Ranked[]): Promise<Story[]> {
  const summaries = await summariesById(
    db,
    ranked.flatMap(({ reports }) => reports.map(({ id }) => id)),
  );
  const notes = await db.note.findMany({
    where: { storyId: { in: ranked.map(({ id }) => id) } },
    select: { storyId: true, text: true },
  });
  return ranked.flatMap(({ id, score, factors, independentReports, at, reports, lead: { id: leadId, topic } }) => {
    const lead = summaries.get(leadId);
    const articles = reports.flatMap((report) => summaries.get(report.id) ?? []);
    const note = notes.find(({ storyId }) => storyId === id)?.text ?? null;
    return lead
      ? [{ id, title: lead.title, score, factors, independentReports, at: new Date(at), topic, note, lead, articles }]
      : [];
  });
}

/** The story that this one now is: itself, unless it was merged into another. */
export async function resolveStoryId(db: Db, id: string): Promise<string> {
  return (await db.story.findUnique({ where: { id }, select: { mergedInto: true } }))?.mergedInto ?? id;
}

export async function storiesById(db: Db, ids: string[]): Promise<Story[]> {
  return describeStories(db, rankStories(await reportsOfStories(db, ids), Date.now()));
}

export async function getStory(db: Db, id: string): Promise<Story> {
  const [story] = await storiesById(db, [await resolveStoryId(db, id)]);
  if (!story) throw new BroadsheetError('not_found', 'There is no story with that id.');
  return story;
}

/** Its publishers' first reports, the lead's first. */
export function firstReports({ lead, articles }: Story): ArticleSummary[] {
  return uniqueBy([lead, ...articles], ({ publisher }) => publisher);
}

export function headlineOf({ id, title, score, factors, note, articles }: Story) {
  return {
    id,
    title,
    score,
    factors,
    note,
    articles: articles.map(({ id: articleId, url, title: headline, publisher, tier }) => ({
      id: articleId,
      url,
      title: headline,
      publisher,
      tier,
    })),
  };
}

export async function listHeadlines(
  db: Db,
  { at = new Date(), ...query }: PageQuery & { at?: Date },
): Promise<Page<ReturnType<typeof headlineOf>>> {
  const { items, next } = pageOfList(await rankedAt(db, at), query);
  return { items: (await describeStories(db, items)).map(headlineOf), next };
}
