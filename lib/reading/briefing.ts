import { bylineOf } from '@/lib/articles/byline';
import { type FactChange, recentChanges } from '@/lib/capabilities/changes';
import { BroadsheetError } from '@/lib/core/errors';
import { DAY, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { foldStories } from '@/lib/headlines/fold-stories';
import { reportsOfPeriod } from '@/lib/headlines/load-reports';
import { rankStories } from '@/lib/headlines/rank';
import { describeStories, firstReports, type Story } from '@/lib/headlines/stories';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import type { BriefingItem, BriefingSection } from './briefing-text';
import { marksOn } from './marks';
import { loadMutes, rankUnmuted } from './mutes';

export const MAX_BRIEFING_DAYS = 100;
const STORIES_OFFERED = 40;
/** Ticked to begin with, besides what the person saved. */
const STORIES_TICKED = 8;
const CHANGES_OFFERED = 60;
const LINKS_PER_STORY = 4;

function storyItem(story: Story, ticked: boolean): BriefingItem {
  const links = firstReports(story)
    .slice(0, LINKS_PER_STORY)
    .map((report) => ({ words: bylineOf(report), url: report.url }));
  return {
    id: story.id,
    title: withoutMarkers(story.title),
    summary: withoutMarkers(story.lead.excerpt),
    links,
    ticked,
  };
}

function changeItem({ id, model, words, evidence }: FactChange): BriefingItem {
  return {
    id,
    title: `${model} · ${words}`,
    summary: '',
    links: evidence ? [{ words: evidence.publisher, url: evidence.url }] : [],
    ticked: true,
  };
}

/** What a period offers for a briefing. Its stories go by weight and coverage alone: Monday's counts as much as Friday's. */
export async function loadBriefing(
  db: Db,
  userId: string,
  { from, to }: { from: Date; to: Date },
): Promise<BriefingSection[]> {
  if (to <= from) throw new BroadsheetError('invalid_input', 'The last day comes before the first.');
  if (to > shift(from, MAX_BRIEFING_DAYS * DAY))
    throw new BroadsheetError('invalid_input', `A briefing can span up to ${MAX_BRIEFING_DAYS} days.`);

  const reports = await reportsOfPeriod(db, from, to);
  const [all, ranked] = [rankStories(reports, null), await rankUnmuted(db, reports, null, await loadMutes(db, userId))];
  const marks = await marksOn(
    db,
    userId,
    all.map(({ id }) => id),
  );
  const isSaved = ({ id }: { id: string }): boolean => marks.get(id)?.saved ?? false;
  const top = await describeStories(
    db,
    foldStories(
      ranked.filter((story) => !isSaved(story)),
      STORIES_OFFERED,
    ).kept.slice(0, STORIES_OFFERED),
  );
  const saved = await describeStories(db, all.filter(isSaved));

  return [
    { title: 'Picked out', items: saved.map((story) => storyItem(story, true)) },
    { title: 'Top stories', items: top.map((story, index) => storyItem(story, index < STORIES_TICKED)) },
    {
      title: 'Changes to AI models',
      items: (await recentChanges(db, { limit: CHANGES_OFFERED, from, to })).map(changeItem),
    },
  ].filter(({ items }) => items.length > 0);
}
