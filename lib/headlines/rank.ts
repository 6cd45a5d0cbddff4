import { uniqBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { HOUR } from '@/lib/core/time';
import { type HeadlinedReport, leadReport } from './lead-report';

export const FRONT_PAGE_HOURS = 72;
/** Age halves what a story counts for in this many hours. */
export const HALF_LIFE_HOURS = 12;

/** All that rank may know of an article. There are no words in it, so nothing that an article says can count. */
export interface RankedReport {
  id: string;
  storyId: string;
  publisherId: string;
  weight: number;
  /** When it was published or first seen, whichever was earlier, in milliseconds. */
  at: number;
  copyOf: string | null;
  community?: boolean;
}

export interface Factors {
  sourceWeight: number;
  recency: number;
  coverage: number;
}

export interface RankedStory<Report> {
  id: string;
  score: number;
  factors: Factors;
  /** How many publishers count toward its coverage. */
  independentReports: number;
  /** The time that its recency counts from. */
  at: number;
  /** The report that gives the story its headline. */
  lead: Report;
  /** In the order of time. */
  reports: Report[];
}

type ScoredStory<Report> = Omit<RankedStory<Report>, 'lead'>;

const firstIdOf = ({ reports }: ScoredStory<RankedReport>): string => reports[0]?.id ?? '';

function scoreStory<Report extends RankedReport>(id: string, given: Report[], now: number | null): ScoredStory<Report> {
  const reports = given.toSorted((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
  // One wire text counts once, and so does one publisher: posting again adds no coverage and renews nothing.
  // All communities together count as one publisher, since anyone can post in each.
  const counted = uniqBy(
    uniqBy(reports, (report) => report.copyOf ?? report.id),
    ({ publisherId, community }) => (community ? '' : publisherId),
  );
  const { at } = counted.at(-1) as Report;
  const factors = {
    sourceWeight: reports.reduce((most, { weight }) => Math.max(most, weight), 0),
    recency: now === null ? 1 : 0.5 ** (Math.max(0, now - at) / (HALF_LIFE_HOURS * HOUR)),
    coverage: counted.length,
  };
  return {
    id,
    score: factors.sourceWeight * factors.recency * factors.coverage,
    factors,
    independentReports: counted.length,
    at,
    reports,
  };
}

/** Guarantee 7: score = source weight × recency × coverage, best first. With no `now`, age does not count. */
export function rankStories<Report extends RankedReport & HeadlinedReport>(
  reports: readonly Report[],
  now: number | null,
): RankedStory<Report>[] {
  const stories = [...groupBy(reports, ({ storyId }) => storyId)].map(([id, group]) => scoreStory(id, group, now));
  return stories
    .sort((a, b) => b.score - a.score || b.at - a.at || (firstIdOf(a) < firstIdOf(b) ? -1 : 1))
    .map((story) => ({ ...story, lead: leadReport(story.reports) }));
}
