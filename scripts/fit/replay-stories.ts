import { sum } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { HOUR } from '@/lib/core/time';
import { assignStories, type Judge, type PlacedReport, REACH } from '@/lib/headlines/assign-stories';
import type { Classes } from '@/lib/headlines/classify';
import { isSetApart } from '@/lib/headlines/sections';
import type { Report } from '@/lib/headlines/story-index';
import { sectionOf } from '@/lib/headlines/story-section';
import type { LabelledItem } from './labelled-news';

export type Labelled = Report & Classes & { item: LabelledItem };
export type Replayed = PlacedReport & Labelled;

const CRAWL_EVERY = 6 * HOUR;

/** Joins reports as a desk would: a batch at a time, knowing only those that came shortly before. */
export function replay(reports: Labelled[], judge: Judge): Replayed[] {
  const known: Replayed[] = [];
  const threads = new Map<string, string | null>();
  for (const batch of groupBy(reports, ({ at }) => Math.floor(at / CRAWL_EVERY)).values()) {
    const nearby = known.filter(({ at }) => at >= batch[0].at - REACH);
    const { placed, formed, merges } = assignStories(nearby, batch, judge, ({ articleId }) => articleId);
    for (const { id, threadId } of formed) threads.set(id, threadId);
    known.push(...placed.map((one, place) => ({ ...(batch[place] as Labelled), ...one })));
    for (const report of known) {
      report.storyId = merges.find(({ from }) => from === report.storyId)?.into ?? report.storyId;
      report.threadId = threads.get(report.storyId);
    }
  }
  return known;
}

export const mean = (values: readonly (number | boolean)[]): number => sum(values.map(Number)) / values.length;

export const isOneAffair = (one: LabelledItem, other: LabelledItem): boolean =>
  one.story === other.story || (Boolean(one.thread) && one.thread === other.thread);

/** For each report, the share of its companions that are right. Two events of one affair may be joined or left apart. */
export function scoreStories(replays: Replayed[][]): { precision: number; recall: number; f1: number } {
  const precisions: number[] = [];
  const recalls: number[] = [];
  for (const reports of replays.map((all) => all.filter(({ item }) => item.section !== 'roundup'))) {
    const byStory = groupBy(reports, ({ storyId }) => storyId);
    const byEvent = groupBy(reports, ({ item }) => item.story);
    for (const { item, storyId } of reports) {
      const same = (byEvent.get(item.story) ?? []).filter((other) => other.item !== item);
      const joined = (byStory.get(storyId) ?? []).filter(
        (other) => same.includes(other) || !isOneAffair(item, other.item),
      );
      if (joined.length > 0) precisions.push(mean(joined.map((other) => same.includes(other))));
      if (same.length > 0) recalls.push(mean(same.map((other) => other.storyId === storyId)));
    }
  }
  const precision = mean(precisions);
  const recall = mean(recalls);
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

const NO_SECTION = ['other', 'not-ai', 'roundup'];

/** Of the stories whose first report has a section: the share given one, of those the right one, and of news the share set apart. */
export function scoreSections(replays: Replayed[][]): { given: number; right: number; newsSetApart: number } {
  const stories = replays
    .flatMap((reports) => [...groupBy(reports, ({ storyId }) => storyId).values()])
    .map((reports) => ({ truth: reports[0].item.section, section: sectionOf(reports) }))
    .filter(({ truth }) => !NO_SECTION.includes(truth));
  const given = stories.filter(({ section }) => section !== 'other');
  const news = stories.filter(({ truth }) => truth !== 'guide' && truth !== 'opinion');
  return {
    given: given.length / stories.length,
    right: mean(given.map(({ section, truth }) => section === truth)),
    newsSetApart: mean(news.map(({ section }) => isSetApart(section))),
  };
}
