import { groupBy } from '@/lib/core/collections';
import { isSetApart, type NewsSection, SECTION_TITLES } from './sections';
import type { Ranked } from './stories';
import { chosenSectionOf, sectionOf } from './story-section';

/** Where a story stands on the page: in its section, or, unless a reviewer chose that, in a rail if only papers or only community posts tell it. */
export type Shelf = NewsSection | 'papers' | 'community';

export const SHELF_TITLES: Record<Shelf, string> = {
  ...SECTION_TITLES,
  papers: 'Papers',
  community: 'From the community',
};
export const SHELVES = Object.keys(SHELF_TITLES) as [Shelf, ...Shelf[]];

export function shelfOf({ reports }: Ranked): Shelf {
  const chosen = chosenSectionOf(reports);
  if (chosen) return chosen;
  if (reports.every(({ community }) => community)) return 'community';
  return reports.every(({ form }) => form === 'paper') ? 'papers' : sectionOf(reports);
}

function isNews(story: Ranked): boolean {
  const shelf = shelfOf(story);
  const isRoundup = story.lead.form === 'roundup' && shelf === 'other';
  return shelf !== 'community' && shelf !== 'papers' && !isSetApart(shelf) && !isRoundup;
}

/** Reports of events, and then all else. Each part keeps the order of rank. */
export function newsFirst(ranked: readonly Ranked[]): Ranked[] {
  const parts = groupBy(ranked, isNews);
  return [...(parts.get(true) ?? []), ...(parts.get(false) ?? [])];
}

export const onlyNews = (ranked: readonly Ranked[]): Ranked[] => ranked.filter(isNews);
