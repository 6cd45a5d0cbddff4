// Which report gives a story its headline. This reads words, so it has no part in the story's score.
import { maxBy, meanBy, partition, uniqBy } from 'es-toolkit';
import { termsIn } from './story-index';

export interface HeadlinedReport {
  id: string;
  publisherId: string;
  weight: number;
  copyOf: string | null;
  community?: boolean;
  /** Parted by spaces. */
  headlineTerms?: string;
}

/** The latest publishers have an equal say, so that the very last one cannot outvote the rest. */
const VOTERS = 6;
/** A source with less than this share of the greatest weight never gives the headline. */
const LEAST_WEIGHT_SHARE = 0.5;
/** A headline gives way only to a clearly better one, so that it does not change with every report. */
const CLEARLY_BETTER = 1.25;

/** All communities have one voice, since anyone can post in each. */
const voiceOf = ({ publisherId, community }: HeadlinedReport): string => (community ? '' : publisherId);
const textOf = ({ id, copyOf }: HeadlinedReport): string => copyOf ?? id;

const areIndependent = (one: HeadlinedReport, other: HeadlinedReport): boolean =>
  voiceOf(one) !== voiceOf(other) && textOf(one) !== textOf(other);

/** The cosine of two headlines' terms. */
function agreement(one: HeadlinedReport, other: HeadlinedReport): number {
  const own = termsIn(one.headlineTerms);
  const theirs = termsIn(other.headlineTerms);
  return own.filter((term) => theirs.includes(term)).length / (Math.sqrt(own.length * theirs.length) || 1);
}

/**
 * The weightiest publisher's first report, unless the latest reports agree clearly more with another headline, weight
 * for weight. `reports` are in the order of time.
 */
export function leadReport<Report extends HeadlinedReport>(reports: readonly Report[]): Report {
  const first = reports.reduce((best, report) => (report.weight > best.weight ? report : best));
  if (reports.length < 3) return first;
  const voters = uniqBy(uniqBy(reports, textOf).toReversed(), voiceOf).slice(0, VOTERS);
  const votersOn = (report: Report): Report[] => voters.filter((voter) => areIndependent(voter, report));
  const supportFor = (report: Report): number =>
    report.weight * (meanBy(votersOn(report), (voter) => agreement(voter, report)) || 0);

  // Anyone can echo the headlines so far, so only the publishers that came after a report can hand it the headline.
  function isSeconded(report: Report, place: number): boolean {
    if (voiceOf(report) === voiceOf(first) && !report.community) return true;
    const seconders = votersOn(report).filter(
      (voter) => reports.lastIndexOf(voter) > place && agreement(voter, report) > agreement(voter, first),
    );
    return seconders.length >= (report.weight < first.weight ? 2 : 1);
  }

  const challengers = reports.filter(
    (report, place) =>
      report.weight >= LEAST_WEIGHT_SHARE * first.weight &&
      (!report.community || first.community) &&
      isSeconded(report, place),
  );
  // A tie goes to the publisher that has the headline.
  const [own, others] = partition(challengers, ({ publisherId }) => publisherId === first.publisherId);
  const best = maxBy([...own, ...others], supportFor);
  return best && supportFor(best) > CLEARLY_BETTER * supportFor(first) ? best : first;
}
