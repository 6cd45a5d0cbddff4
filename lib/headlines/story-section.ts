import { maxBy, meanBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { isSetApart, type NewsSection, SECTION_NAMES, type SectionChances } from './sections';

export interface SectionedReport {
  publisherId: string;
  sectionChances: SectionChances;
  /** What a reviewer chose for its story. */
  chosenSection?: NewsSection | null;
}

/** On weeks set aside, this gives two stories in three a section, and four in five of those are right. */
const SURE_CHANCE = 0.5;
/** News that is taken for a guide or for opinion leaves the top stories, so more is asked of those two. */
const SURE_CHANCE_APART = 0.6;

const likeliestSection = (chanceOf: (section: NewsSection) => number): NewsSection =>
  maxBy(SECTION_NAMES, chanceOf) ?? 'other';

const readsAsNews = ({ sectionChances }: SectionedReport): boolean =>
  !isSetApart(likeliestSection((section) => sectionChances[section] ?? 0));

export const chosenSectionOf = (reports: readonly SectionedReport[]): NewsSection | null =>
  reports[0]?.chosenSection ?? null;

/** A reviewer's choice, or else the section that its publishers' reports are sure of on average, or else `other`. */
export function sectionOf(reports: readonly SectionedReport[]): NewsSection {
  const chosen = chosenSectionOf(reports);
  if (chosen) return chosen;
  const byPublisher = [...groupBy(reports, ({ publisherId }) => publisherId).values()];
  const chanceOf = (section: NewsSection): number =>
    meanBy(byPublisher, (own) => meanBy(own, ({ sectionChances }) => sectionChances[section] ?? 0));
  const likeliest = likeliestSection(chanceOf);
  if (chanceOf(likeliest) < (isSetApart(likeliest) ? SURE_CHANCE_APART : SURE_CHANCE)) return 'other';
  // However many essays join a report of news, they cannot take it out of the top stories.
  return isSetApart(likeliest) && reports.some(readsAsNews) ? 'other' : likeliest;
}
