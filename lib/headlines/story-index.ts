import type { Form } from './classify';
import type { NewsSection } from './sections';
import type { StoryFeatures } from './story-features';

export interface Report {
  articleId: string;
  publisherId: string;
  urlKey: string;
  /** In milliseconds. */
  at: number;
  features: StoryFeatures;
  form?: Form;
  section?: NewsSection;
  community?: boolean;
  aggregated?: boolean;
  linkKeys?: string[];
  /** The address of the GitHub issue that it opens or comments on. */
  issue?: string | null;
}

/** How many of some reports of ordinary news held each common term. */
export interface WordCounts {
  reports: number;
  holders: Record<string, number>;
}

/**
 * Rarity is reckoned as if this many other reports were there too. On a new desk they hold the common words of ordinary
 * news, and each real report takes the place of one that does.
 */
const IMAGINED_REPORTS = 100;
/** Rare terms are looked up first, until this many reports have been met; that bounds the work among near-alike texts. */
const MAX_VISITS = 800;

export const termsIn = (list = ''): string[] => (list ? list.split(' ') : []);

export const allTermsOf = ({ features }: Report): string[] => [...termsIn(features.title), ...termsIn(features.lead)];

/** Finds the reports that share rare terms with another, and weighs terms by how rare they are among those added. */
export class StoryIndex<SomeReport extends Report> {
  private readonly entries: SomeReport[] = [];
  /** For each term, the places in `entries` of those that hold it. */
  private readonly postings = new Map<string, number[]>();
  /** What each entry shares with the report that is being looked up, and otherwise 0. */
  private readonly sharedWeights: number[] = [];
  /** Those worked out since the last report was added. */
  private readonly weights = new Map<string, number>();

  constructor(private readonly usual: WordCounts) {}

  add(entry: SomeReport): void {
    const place = this.entries.push(entry) - 1;
    this.sharedWeights.push(0);
    this.weights.clear();
    for (const term of allTermsOf(entry)) {
      const places = this.postings.get(term);
      if (places) places.push(place);
      else this.postings.set(term, [place]);
    }
  }

  /** The square of its rarity: from 0 to 1, whatever the size of the desk. */
  weightOf(term: string): number {
    const known = this.weights.get(term);
    if (known !== undefined) return known;
    const { holders: usualHolders, reports: usualReports } = this.usual;
    const usualShare = Object.hasOwn(usualHolders, term) ? (usualHolders[term] ?? 0) / usualReports : 0;
    const ordinaryReports = Math.max(0, IMAGINED_REPORTS - this.entries.length);
    const holders = (this.postings.get(term)?.length ?? 1) + usualShare * ordinaryReports;
    const reports = this.entries.length + IMAGINED_REPORTS;
    const weight = (Math.log(reports / holders) / Math.log(reports)) ** 2;
    this.weights.set(term, weight);
    return weight;
  }

  /** Adds up `sharedWeights`, and gives the places that it touched. */
  private visitSharers(report: Report, accept: (entry: SomeReport) => boolean): number[] {
    const lists = allTermsOf(report).map((term) => ({ term, places: this.postings.get(term) ?? [] }));
    const visited: number[] = [];
    let visits = 0;
    for (const { term, places } of lists.sort((a, b) => a.places.length - b.places.length)) {
      visits += places.length;
      if (visits > MAX_VISITS && visited.some((place) => accept(this.entries[place] as SomeReport))) break;
      const weight = this.weightOf(term);
      for (const place of places) {
        const soFar = this.sharedWeights[place] ?? 0;
        if (soFar === 0) visited.push(place);
        this.sharedWeights[place] = soFar + weight;
      }
    }
    return visited;
  }

  /** The accepted entries that share the most weight with a report, best first. */
  nearest(report: Report, count: number, accept: (entry: SomeReport) => boolean): SomeReport[] {
    // Sorting or trying them all would cost more than finding them did.
    const best: { entry: SomeReport; score: number }[] = [];
    for (const place of this.visitSharers(report, accept)) {
      const entry = this.entries[place] as SomeReport;
      const length = entry.features.title.length + entry.features.lead.length;
      const score = (this.sharedWeights[place] ?? 0) / Math.sqrt(length);
      this.sharedWeights[place] = 0;
      if (score < (best[count - 1]?.score ?? 0) || !accept(entry)) continue;
      const rank = best.findIndex((other) => (score - other.score || byAge(other.entry, entry)) > 0);
      best.splice(rank < 0 ? best.length : rank, 0, { entry, score });
      if (best.length > count) best.pop();
    }
    return best.map(({ entry }) => entry);
  }
}

/** Oldest first. The id breaks ties, so that no result depends on the order in which reports were loaded. */
export function byAge(one: Report, other: Report): number {
  return one.at - other.at || Number(one.articleId > other.articleId) - Number(one.articleId < other.articleId);
}
