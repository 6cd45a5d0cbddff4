import { DateTime } from 'luxon';
import { z } from 'zod';
import { bylineOf } from '@/lib/articles/byline';
import { changesByModel, type FactChange, recentChanges } from '@/lib/capabilities/changes';
import { groupBy, idsOf } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { parseInput } from '@/lib/core/parse-input';
import { periodIn } from '@/lib/core/period-query';
import { DAY, HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { foldStories } from '@/lib/headlines/fold-stories';
import { reportsOfPeriod, type StoryReport } from '@/lib/headlines/load-reports';
import { SECTION_TITLES } from '@/lib/headlines/sections';
import { newsFirst } from '@/lib/headlines/shelves';
import { describeStories, firstReports, headlinesOf, type Ranked, type Story } from '@/lib/headlines/stories';
import { openingsOf, tellStory } from '@/lib/headlines/tell-story';
import { withoutMarkdown } from '@/lib/text/read-markdown';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { joined, type SanitizedText } from '@/lib/trust/sanitize-content';
import { briefingAsMarkdown, type BriefingItem, type BriefingSection } from './briefing-text';
import { marksOn } from './marks';
import { loadMutes, rankUnmuted } from './mutes';
import { timeZoneOf } from './time-zone';
import { unmutedChanges } from './unmuted-changes';

export const MAX_BRIEFING_DAYS = 100;
/** Ticked to begin with, besides what the person saved. */
const STORIES_CHOSEN = 10;
const STORIES_OFFERED = 20;
const CHANGES_READ = 600;
const MODELS_CHOSEN = 8;
const LINKS_PER_STORY = 4;

export const briefingQuery = z.object({
  from: z.string().optional().describe("The first day, in the caller's time zone, or a time."),
  to: z.string().optional().describe('The last day, or the time to stop at.'),
});

export interface BriefingPeriod {
  from: Date;
  to: Date;
  zone?: string | null;
}

/** `formerIds` are those of the stories that were merged into it. */
type Summarised = Story & { summary: SanitizedText; formerIds: string[] };

export interface Briefing {
  heading: string;
  sections: BriefingSection[];
  /** Those that are ticked, best first. */
  stories: Summarised[];
}

/** By default, today and the six days before it. */
export async function briefingPeriod(
  db: Db,
  userId: string,
  query: z.infer<typeof briefingQuery>,
): Promise<BriefingPeriod> {
  const zone = await timeZoneOf(db, userId);
  const local = { zone: zone ?? 'utc' };
  const {
    to = DateTime.fromJSDate(new Date(), local).startOf('day').plus({ days: 1 }).toJSDate(),
    from = DateTime.fromJSDate(to, local).minus({ days: 7 }).toJSDate(),
  } = parseInput(periodIn(local.zone), query);
  return { from, to, zone };
}

function storyItem(story: Summarised, ticked: boolean): BriefingItem {
  const links = firstReports(story)
    .slice(0, LINKS_PER_STORY)
    .map((report) => ({ words: bylineOf(report), url: report.url }));
  return {
    id: story.id,
    keys: [story.lead.id, ...idsOf(story.articles).filter((id) => id !== story.lead.id), story.id, ...story.formerIds],
    title: withoutMarkers(story.title),
    summary: story.summary,
    path: `/stories/${story.id}`,
    links,
    ticked,
  };
}

function changeItem({ id, modelId, model, words, evidence }: FactChange, place: number): BriefingItem {
  return {
    id,
    keys: [id],
    title: model,
    summary: words,
    path: `/capabilities/${modelId}`,
    links: evidence ? [{ words: evidence.publisher, url: evidence.url }] : [],
    ticked: place < MODELS_CHOSEN,
  };
}

async function summarised(db: Db, ranked: Ranked[]): Promise<Briefing['stories']> {
  const stories = await describeStories(db, ranked);
  const openings = await openingsOf(db, stories);
  const merged = await db.story.findMany({ where: { mergedInto: { in: idsOf(stories) } } });
  return stories.map((story, index) => ({
    ...story,
    formerIds: idsOf(merged.filter(({ mergedInto }) => mergedInto === story.id)),
    summary: withoutMarkers(
      joined(
        tellStory(openings[index] ?? [], 2).map(({ text }) => withoutMarkdown(text)),
        ' ',
      ) || story.lead.excerpt,
    ),
  }));
}

/** The briefing of what was published, or decided, in a period. */
export async function loadBriefing(db: Db, userId: string, period: BriefingPeriod): Promise<Briefing> {
  const { from, to } = period;
  if (to <= from) throw new BroadsheetError('invalid_input', 'The last day comes before the first.');
  if (to > shift(from, MAX_BRIEFING_DAYS * DAY + HOUR))
    throw new BroadsheetError('invalid_input', `A briefing can span up to ${MAX_BRIEFING_DAYS} days.`);

  const reports = await reportsOfPeriod(db, from, to);
  const changes = await recentChanges(db, { limit: CHANGES_READ, from, to, onlyNews: true });
  return makeBriefing(db, userId, period, { reports, changes });
}

/** Stories go by weight and coverage alone: Monday's counts as much as Friday's. Mutes hold in every part. */
export async function makeBriefing(
  db: Db,
  userId: string,
  { from, to, zone }: BriefingPeriod,
  news: { reports: StoryReport[]; changes: FactChange[] },
): Promise<Briefing> {
  const mutes = await loadMutes(db, userId);
  const ranked = await rankUnmuted(db, news.reports, null, mutes);
  const marks = await marksOn(
    db,
    userId,
    ranked.map(({ id }) => id),
  );
  const isSaved = ({ id }: { id: string }): boolean => marks.get(id)?.saved ?? false;
  const saved = await summarised(db, ranked.filter(isSaved));
  const offered = await summarised(
    db,
    foldStories(newsFirst(ranked.filter((story) => !isSaved(story))), STORIES_OFFERED).kept.slice(0, STORIES_OFFERED),
  );
  const chosen = offered.slice(0, STORIES_CHOSEN);
  const changes = changesByModel(await unmutedChanges(db, news.changes, mutes)).slice(0, 3 * MODELS_CHOSEN);

  const days = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: zone ?? 'UTC' }).formatRange(
    from,
    shift(to, -1),
  );
  const sections = [
    { title: 'Picked out', items: saved.map((story) => storyItem(story, true)) },
    ...[...groupBy(chosen, ({ section }) => section)].map(([section, stories]) => ({
      title: SECTION_TITLES[section],
      items: stories.map((story) => storyItem(story, true)),
    })),
    { title: 'Changes to AI models', items: changes.map(changeItem) },
    { title: 'More stories', items: offered.slice(STORIES_CHOSEN).map((story) => storyItem(story, false)) },
  ];
  return {
    heading: `AI briefing, ${days}`,
    sections: sections.filter(({ items }) => items.length > 0),
    stories: [...saved, ...chosen].sort((a, b) => b.score - a.score),
  };
}

export async function briefingForApi(db: Db, { heading, sections, stories }: Briefing) {
  const headlines = await headlinesOf(db, stories);
  return {
    stories: headlines.map((headline, index) => ({ ...headline, summary: stories[index]?.summary })),
    markdown: briefingAsMarkdown(heading, sections),
  };
}
