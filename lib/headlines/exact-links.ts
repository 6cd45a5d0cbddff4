// What puts two reports in one story with no weighing: the same address or issue, a link to it, or a copy of one text.
import { linkKeyOf } from '@/lib/sources/keys';
import { resemblance } from './story-fingerprint';
import { byAge, type Report, termsIn } from './story-index';

/** Leaves room for a credit line and small cuts in a short wire text; rewrites of one event share under a fifth. */
const COPY_RESEMBLANCE = 0.6;
/** A post with more links than this is a list, and is about none of them. */
const MOST_LINKS_IN_A_POST = 5;

/** Texts made from one template differ in whom they name. A new title for a copy names nobody that the text doesn't. */
function namesOthers({ features }: Report, { features: other }: Report): boolean {
  const theirs = termsIn(`${other.title} ${other.lead}`);
  const names = termsIn(features.names);
  return termsIn(features.title).some((term) => names.includes(term) && !theirs.includes(term));
}

/** The earliest of the candidates whose text this report copies. */
export function reportCopiedBy<SomeReport extends Report>(
  report: Report,
  candidates: readonly SomeReport[],
): SomeReport | undefined {
  const hashes = termsIn(report.features.fingerprint);
  const isCopied = (other: SomeReport): boolean => {
    const share = resemblance(hashes, termsIn(other.features.fingerprint));
    return share >= COPY_RESEMBLANCE && !(namesOthers(report, other) && namesOthers(other, report));
  };
  // An aggregator lists a publisher's report at an address of its own, under the same headline.
  const isListed = (other: SomeReport): boolean =>
    other.publisherId === report.publisherId &&
    Boolean(other.aggregated) !== Boolean(report.aggregated) &&
    other.features.title === report.features.title;
  return candidates.filter((other) => isCopied(other) || isListed(other)).sort(byAge)[0];
}

const pointsTo = ({ community, issue, linkKeys = [] }: Report): string[] =>
  community && !issue && linkKeys.length <= MOST_LINKS_IN_A_POST ? linkKeys : [];

export class Addresses<SomeReport extends Report> {
  private readonly first = new Map<string, SomeReport>();
  private readonly published = new Map<string, SomeReport>();
  private readonly pointedTo = new Map<string, SomeReport>();
  private readonly issues = new Map<string, SomeReport>();

  add(entry: SomeReport): void {
    const first = this.first.get(entry.urlKey);
    if (entry.urlKey && (!first || byAge(entry, first) < 0)) this.first.set(entry.urlKey, entry);
    if (entry.issue && !this.issues.has(entry.issue)) this.issues.set(entry.issue, entry);
    if (entry.form === 'roundup') return;
    this.published.set(linkKeyOf(entry.urlKey), entry);
    for (const key of pointsTo(entry)) this.pointedTo.set(key, entry);
  }

  /** Another publisher's report at this one's address. One publisher may give many items one address, such as its changelog's. */
  sharedWith(report: Report): SomeReport | undefined {
    const other = this.first.get(report.urlKey);
    return other?.publisherId === report.publisherId ? undefined : other;
  }

  /** The first post of this one's issue. */
  inIssueOf({ issue }: Report): SomeReport | undefined {
    return issue ? this.issues.get(issue) : undefined;
  }

  /** A post belongs with the announcement that it links to, whichever of them came first. */
  linkedWith(report: Report): (SomeReport | undefined)[] {
    return [...pointsTo(report).map((key) => this.published.get(key)), this.pointedTo.get(linkKeyOf(report.urlKey))];
  }
}
