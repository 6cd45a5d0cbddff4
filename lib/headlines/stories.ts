import { uniqBy } from 'es-toolkit';
import { type ArticleSummary, summariesById } from '@/lib/articles/article-summary';
import { BroadsheetError } from '@/lib/core/errors';
import { type Page, pageOfList, pageQuery, type PageQuery } from '@/lib/core/paging';
import { timeParameter } from '@/lib/core/period-query';
import { HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { entitiesOfStories } from '@/lib/entities/entities';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { reportsOfPeriod, reportsOfStories, type StoryReport } from './load-reports';
import { type Factors, FRONT_PAGE_HOURS, type RankedStory, rankStories } from './rank';
import type { NewsSection } from './sections';
import { sectionOf } from './story-section';

export const headlinesQuery = pageQuery.extend({
  at: timeParameter('end').optional().describe('Any time; a bare day means its end. By default, now.'),
});

export type Ranked = RankedStory<StoryReport>;

export interface Story {
  id: string;
  /** Shared by the stories of one running affair. */
  threadId: string;
  title: SanitizedText;
  score: number;
  factors: Factors;
  independentReports: number;
  at: Date;
  topic: string | null;
  section: NewsSection;
  /** Its weight is that of a lab's own source. */
  firstHand: boolean;
  /** Written by a model, and looked up only after ranking. */
  note: string | null;
  lead: ArticleSummary;
  articles: ArticleSummary[];
}

/** The stories of the 72 hours before `at`, best first. */
export async function rankedAt(db: Db, at: Date): Promise<Ranked[]> {
  return rankStories(await reportsOfPeriod(db, shift(at, -FRONT_PAGE_HOURS * HOUR), at), at.getTime());
}

/** A story goes without its summary if that was written from a report that it is shown without, such as a muted one. */
async function notesOf(db: Db, ranked: readonly Ranked[]): Promise<Map<string, string | null>> {
  // The members' own note, if there is one, comes first.
  const notes = await select<{ storyId: string; text: string | null; articleIds: string[] }>(
    db,
    sql`SELECT DISTINCT ON (story_id) story_id AS "storyId", text,
        ARRAY(SELECT article_id FROM revisions WHERE id = ANY(revision_ids)) AS "articleIds"
      FROM notes WHERE story_id = ANY(${ranked.map(({ id }) => id)}::text[]) AND NOT of_thread ORDER BY story_id, is_public`,
  );
  const shown = new Set(ranked.flatMap(({ reports }) => reports.map(({ id }) => id)));
  const fitting = notes.filter(({ articleIds }) => articleIds.every((id) => shown.has(id)));
  return new Map(fitting.map(({ storyId, text }) => [storyId, text]));
}

/** Adds the words to stories whose order is already settled. */
export async function describeStories(db: Db, ranked: readonly Ranked[]): Promise<Story[]> {
  const summaries = await summariesById(
    db,
    ranked.flatMap(({ reports }) => reports.map(({ id }) => id)),
  );
  const notes = await notesOf(db, ranked);
  return ranked.flatMap(({ id, score, factors, independentReports, at, reports, lead: { id: leadId, topic } }) => {
    const lead = summaries.get(leadId);
    const articles = reports.flatMap((report) => summaries.get(report.id) ?? []);
    const note = notes.get(id) ?? null;
    return lead
      ? [
          {
            id,
            threadId: reports[0]?.threadId ?? id,
            title: lead.title,
            score,
            factors,
            independentReports,
            at: new Date(at),
            topic,
            section: sectionOf(reports),
            firstHand: reports.some(({ firstHand, weight }) => firstHand && weight === factors.sourceWeight),
            note,
            lead,
            articles,
          },
        ]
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

/** A story as the front page of a past time had it, to a reader who mutes these sources. Null if it had no report yet. */
export async function storyAt(db: Db, id: string, at: Date, mutedSourceIds: string[]): Promise<Story | null> {
  const reports = await reportsOfStories(db, [id]);
  const shown = reports.filter((report) => report.at <= at.getTime() && !mutedSourceIds.includes(report.sourceId));
  const [story = null] = await describeStories(db, rankStories(shown, at.getTime()));
  return story;
}

/** Its publishers' first reports, the lead's first and communities' last. */
export function firstReports({ lead, articles }: Story): ArticleSummary[] {
  return uniqBy(
    [lead, ...articles.toSorted((a, b) => Number(a.community) - Number(b.community))],
    ({ publisher }) => publisher,
  );
}

const ENTITIES_LISTED = 8;

/** Stories as the API lists them. */
export async function headlinesOf(db: Db, stories: readonly Story[]) {
  const named = await entitiesOfStories(
    db,
    stories.map(({ id }) => id),
    ENTITIES_LISTED,
  );
  return stories.map(
    ({ id, threadId, title, section, lead: { publishedAt, excerpt }, score, factors, note, articles }) => ({
      id,
      threadId,
      title,
      section,
      publishedAt,
      excerpt,
      entities: named.get(id) ?? [],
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
    }),
  );
}

export type Headline = Awaited<ReturnType<typeof headlinesOf>>[number];

export async function listHeadlines(
  db: Db,
  { at = new Date(), ...query }: PageQuery & { at?: Date },
): Promise<Page<Headline>> {
  const { items, next } = pageOfList(await rankedAt(db, at), query);
  return { items: await headlinesOf(db, await describeStories(db, items)), next };
}
