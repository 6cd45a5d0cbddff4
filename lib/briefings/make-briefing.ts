import { uniqBy } from 'es-toolkit';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { bylineOf } from '@/lib/articles/byline';
import { changeEntries, type ChangeEntry, type ChangeLine, summariseChanges } from '@/lib/capabilities/change-entries';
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
import { describeStories, firstReports, type Ranked, type Story } from '@/lib/headlines/stories';
import { nestThreads } from '@/lib/headlines/threads';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { linkOf } from '@/lib/writing/render';
import { lineOf, type Paragraph, paragraphsOf } from '@/lib/reading/story-in-brief';
import type { BriefingItem, BriefingSection } from './briefing-item';
import { marksOn } from '@/lib/reading/marks';
import { loadMutes, rankUnmuted } from '@/lib/reading/mutes';
import { timeZoneOf } from '@/lib/reading/time-zone';
import { unmutedChanges } from '@/lib/reading/unmuted-changes';

export const MAX_BRIEFING_DAYS = 100;
/** Ticked to begin with, besides what the person saved. */
const STORIES_CHOSEN = 10;
const STORIES_OFFERED = 20;
const CHANGES_READ = 600;
const MODELS_CHOSEN = 8;
const LINKS_PER_STORY = 4;
const OTHERS_OF_AFFAIR = 3;

export const briefingQuery = z.object({
  from: z.string().optional().describe("The first day, in the caller's time zone, or a time."),
  to: z.string().optional().describe('The last day, or the time to stop at.'),
});

export interface BriefingPeriod {
  from: Date;
  to: Date;
  zone?: string | null;
}

interface Summarised extends Story, Pick<Paragraph, 'quoted'> {
  summary: string;
  /** Those of the stories that were merged into it. */
  formerIds: string[];
  /** The other stories of its running affair. */
  others: Story[];
  /** Its reports', and those that its summary was written from. */
  revisionIds: string[];
}

export interface Briefing {
  heading: string;
  sections: BriefingSection[];
  /** Those that are ticked, best first. */
  stories: Summarised[];
  /** The ids of all stories that are offered, best first. */
  ranking: string[];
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
  const { id, lead, quoted, others, revisionIds } = story;
  const { line, isLineWritten } = lineOf(story);
  const own = uniqBy([quoted ?? lead, ...firstReports(story)], ({ publisher }) => publisher);
  const reports = [...own.slice(0, LINKS_PER_STORY), ...others.map((other) => other.lead)];
  const also = others.map(({ title }) => `“${withoutMarkers(title)}”`).join('; ');
  return {
    id,
    keys: [lead.id, ...idsOf(story.articles).filter((other) => other !== lead.id), id, ...story.formerIds],
    title: withoutMarkers(story.title),
    summary: also ? `${story.summary} Also in this affair: ${also}.` : story.summary,
    wordedBy: quoted ? 'source' : 'model',
    isLineWritten,
    line: isLineWritten ? line : `${bylineOf(lead)}: “${line}”.`,
    path: `/stories/${id}`,
    links: reports.map((report) => ({ words: bylineOf(report), url: linkOf({ ...report, articleId: report.id }, '') })),
    revisionIds,
    ticked,
  };
}

function changeItem({ id, title, words, path, evidence, revisionIds }: ChangeLine, place: number): BriefingItem {
  return {
    id,
    keys: [id],
    title,
    summary: words,
    wordedBy: 'desk',
    path,
    links: evidence ? [{ words: evidence.publisher, url: linkOf(evidence, '') }] : [],
    revisionIds,
    ticked: place < MODELS_CHOSEN,
  };
}

async function summarised(db: Db, ranked: Ranked[], affairs = new Map<Ranked, Ranked[]>()): Promise<Summarised[]> {
  const stories = await describeStories(db, ranked);
  const paragraphs = await paragraphsOf(db, stories);
  const merged = await db.story.findMany({ where: { mergedInto: { in: idsOf(stories) } } });
  const notes = await db.note.findMany({ where: { storyId: { in: idsOf(stories) }, ofThread: false } });
  const under = new Map(ranked.map((story) => [story.id, affairs.get(story)?.slice(0, OTHERS_OF_AFFAIR) ?? []]));
  const allOthers = await describeStories(db, [...under.values()].flat());
  return stories.map((story, index) => {
    const others = allOthers.filter(({ id }) => idsOf(under.get(story.id) ?? []).includes(id));
    const read = notes.filter(({ storyId }) => storyId === story.id).flatMap(({ revisionIds }) => revisionIds);
    const reports = [...story.articles, ...others.map(({ lead }) => lead)];
    return {
      ...story,
      summary: paragraphs[index]?.text ?? '',
      quoted: paragraphs[index]?.quoted,
      formerIds: idsOf(merged.filter(({ mergedInto }) => mergedInto === story.id)),
      others,
      revisionIds: [...new Set([...reports.map(({ revisionId }) => revisionId), ...read])],
    };
  });
}

/** The briefing of what was published, or decided, in a period. */
export async function loadBriefing(db: Db, userId: string, period: BriefingPeriod): Promise<Briefing> {
  const { from, to } = period;
  if (to <= from) throw new BroadsheetError('invalid_input', 'The last day comes before the first.');
  if (to > shift(from, MAX_BRIEFING_DAYS * DAY + HOUR))
    throw new BroadsheetError('invalid_input', `A briefing can span up to ${MAX_BRIEFING_DAYS} days.`);

  const reports = await reportsOfPeriod(db, from, to);
  const changes = await changeEntries(db, { limit: CHANGES_READ, from, to, onlyNews: true });
  return makeBriefing(db, userId, period, { reports, changes });
}

/** Stories go by weight and coverage alone: Monday's counts as much as Friday's. Mutes hold in every part. */
export async function makeBriefing(
  db: Db,
  userId: string,
  { from, to, zone }: BriefingPeriod,
  news: { reports: StoryReport[]; changes: ChangeEntry[] },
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
  const affairs = nestThreads(newsFirst(ranked.filter((story) => !isSaved(story))));
  const strongest = foldStories([...affairs.keys()], STORIES_OFFERED).kept.slice(0, STORIES_OFFERED);
  const offered = await summarised(db, strongest, affairs);
  const chosen = offered.slice(0, STORIES_CHOSEN);
  const changes = summariseChanges(await unmutedChanges(db, news.changes, mutes)).slice(0, 3 * MODELS_CHOSEN);

  const days = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: zone ?? 'UTC' }).formatRange(
    from,
    shift(to, -1),
  );
  // "Also in the news" can only follow the sections that have a subject.
  const bySection = [...groupBy(chosen, ({ section }) => section)].sort(
    ([one], [other]) => Number(one === 'other') - Number(other === 'other'),
  );
  const sections = [
    { title: 'Picked out', items: saved.map((story) => storyItem(story, true)) },
    ...bySection.map(([section, stories]) => ({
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
    ranking: idsOf([...saved, ...offered].sort((a, b) => b.score - a.score)),
  };
}
