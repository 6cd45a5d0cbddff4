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
  linkKeys?: string[];
}

/** The weight of each term of a report, scaled to a length of 1. */
export type Vector = Map<string, number>;

interface Term<Entry> {
  term: string;
  /** Every report that has the term. */
  entries: Entry[];
  emphasis: number;
}

// These three were swept, with the threshold for joining, on invented AI reports and on an aggregator's headlines.
const TITLE_WEIGHT = 1.25;
const NAME_WEIGHT = 1.5;
/** Rarity is reckoned as if this many unrelated reports were there too, or two reports could share nothing rare. */
const IMAGINED_REPORTS = 10;
/** Rare terms are looked up first, until this many reports have been met; that bounds the work among near-alike texts. */
const MAX_VISITS = 800;

export const termsIn = (list: string): string[] => (list ? list.split(' ') : []);

/** Finds the reports that share rare terms with another, and weighs terms by how rare they are among those added. */
export class StoryIndex<Entry extends Report> {
  private readonly postings = new Map<string, Entry[]>();
  private readonly terms = new Map<StoryFeatures, Term<Entry>[]>();
  private size = 0;

  add(entry: Entry): void {
    this.size += 1;
    for (const list of [entry.features.title, entry.features.lead]) {
      for (const term of termsIn(list)) {
        const entries = this.postings.get(term);
        if (entries) entries.push(entry);
        else this.postings.set(term, [entry]);
      }
    }
  }

  /** The terms of a report that has been added. */
  private termsOf(features: StoryFeatures): Term<Entry>[] {
    let terms = this.terms.get(features);
    if (terms) return terms;
    const names = new Set(termsIn(features.names));
    const read = (list: string, weight: number): Term<Entry>[] =>
      termsIn(list).map((term) => ({
        term,
        entries: this.postings.get(term) ?? [],
        emphasis: weight * (names.has(term) ? NAME_WEIGHT : 1),
      }));
    terms = [...read(features.title, TITLE_WEIGHT), ...read(features.lead, 1)];
    this.terms.set(features, terms);
    return terms;
  }

  private weightOf({ entries, emphasis }: Term<Entry>): number {
    return emphasis * Math.log((this.size + IMAGINED_REPORTS) / entries.length);
  }

  vectorOf(features: StoryFeatures): Vector {
    const terms = this.termsOf(features);
    const length = Math.hypot(...terms.map((term) => this.weightOf(term)));
    return new Map(terms.map((term) => [term.term, this.weightOf(term) / length]));
  }

  cosine(vector: Vector, features: StoryFeatures): number {
    let product = 0;
    let squares = 0;
    for (const term of this.termsOf(features)) {
      const weight = this.weightOf(term);
      product += weight * (vector.get(term.term) ?? 0);
      squares += weight * weight;
    }
    return product && product / Math.sqrt(squares);
  }

  /** The accepted entries that share the most weight with a vector, best first. */
  nearest(vector: Vector, count: number, accept: (entry: Entry) => boolean): Entry[] {
    const lists = [...vector].map(([term, weight]) => ({ weight, entries: this.postings.get(term) ?? [] }));
    const scores = new Map<Entry, number>();
    let visits = 0;
    for (const { weight, entries } of lists.sort((a, b) => a.entries.length - b.entries.length)) {
      if (visits + entries.length > MAX_VISITS && [...scores.keys()].some(accept)) break;
      visits += entries.length;
      for (const entry of entries) scores.set(entry, (scores.get(entry) ?? 0) + weight ** 2);
    }
    // Sorting or trying them all would cost more than finding them did.
    const best: [Entry, number][] = [];
    for (const scored of scores) {
      const outranks = ([other, score]: [Entry, number]): boolean => (scored[1] - score || byAge(other, scored[0])) > 0;
      const last = best[count - 1];
      if ((last && !outranks(last)) || !accept(scored[0])) continue;
      const place = best.findIndex(outranks);
      best.splice(place < 0 ? best.length : place, 0, scored);
      best.length = Math.min(best.length, count);
    }
    return best.map(([entry]) => entry);
  }
}

/** Oldest first. The id breaks ties, so that no result depends on the order in which reports were loaded. */
export function byAge(one: Report, other: Report): number {
  return one.at - other.at || Number(one.articleId > other.articleId) - Number(one.articleId < other.articleId);
}
