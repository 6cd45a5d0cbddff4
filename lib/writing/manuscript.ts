import type { PlacedDraft } from '@/lib/guard/layout';
import { termsOf } from '@/lib/text/terms';
import { checkAgainst, type Checking, claimOf, type Passed } from './check-draft-statement';
import { type Evidence, wordsOf } from './evidence';
import { leansOn, namedTerms } from './leaning';

/** One statement as the model wrote it, and what became of it. */
export interface ManuscriptLine {
  draft: PlacedDraft;
  /** It is unconfirmed until this is set. */
  passed?: Passed;
}

/** How many of the best passages an uncited reply is tried against. Each is one more chance for a false sentence. */
const PASSAGES_TRIED = 3;

/** Guarantee 5: all that a model has written, of which only what its cited evidence supports has `passed`. */
export class Manuscript {
  readonly lines: ManuscriptLine[] = [];

  /** `evidence[n - 1]` is passage n, and `best` is the same by how well it fits. `subject` is the terms of the names asked about. */
  constructor(
    private readonly checking: Checking,
    private readonly evidence: Evidence[],
    private readonly best: Evidence[],
    private readonly subject: string[],
  ) {}

  get passed(): Passed[] {
    return this.lines.flatMap(({ passed }) => passed ?? []);
  }

  get unconfirmed(): ManuscriptLine[] {
    return this.lines.filter(({ passed }) => !passed);
  }

  citedBy({ cites }: PlacedDraft): Evidence[] {
    return cites.flatMap((n) => this.evidence[n - 1] ?? []);
  }

  /** Adds a statement at the end, or else after another. */
  add(draft: PlacedDraft, after?: ManuscriptLine): ManuscriptLine {
    const line = { draft };
    this.lines.splice(after ? this.lines.indexOf(after) + 1 : this.lines.length, 0, line);
    return line;
  }

  /** The names that the reader will take a sentence to be about, if it names no subject. Null if those were withheld. */
  private subjectBefore(line: ManuscriptLine): string[] | null {
    const earlier = this.lines.slice(0, this.lines.indexOf(line)).filter(({ draft }) => draft.place.kind !== 'cell');
    const last = earlier.at(-1);
    const named = last ? namedTerms(last.draft.text) : this.subject;
    if (line.draft.place.kind === 'cell' || !leansOn(line.draft.text, named)) return [];
    if (!last) return this.subject;
    return last.passed ? [...named, ...(this.subjectBefore(last) ?? [])] : null;
  }

  /** Small models often answer well and cite nothing. Once one has cited, what it leaves uncited is its own remark. */
  private evidenceToTry(line: ManuscriptLine): Evidence[][] {
    const hasCited = this.lines.slice(0, this.lines.indexOf(line) + 1).some(({ draft }) => draft.cites.length > 0);
    return hasCited ? [this.citedBy(line.draft)] : this.best.slice(0, PASSAGES_TRIED).map((one) => [one]);
  }

  async check(line: ManuscriptLine): Promise<Passed | undefined> {
    const subject = this.subjectBefore(line);
    if (!subject) return undefined;
    const stated = this.lines.flatMap(({ draft, passed }) => (passed ? claimOf(draft) : []));
    const isOfSubject = (cited: Evidence[]): boolean =>
      subject.length === 0 || termsOf(cited.map(wordsOf).join('\n')).some((term) => subject.includes(term));
    for (const cited of this.evidenceToTry(line).filter(isOfSubject))
      line.passed ??= (await checkAgainst(this.checking, line.draft, cited, stated)) ?? undefined;
    return line.passed;
  }

  /** Whether a statement was only waiting for others: for the one that it leans on, or for the figures of its total. */
  mayPassNow(line: ManuscriptLine): boolean {
    const isTotal = line.draft.cites.length > 1 && /\d/.test(line.draft.text);
    const isFollowed = this.lines.slice(this.lines.indexOf(line)).some(({ passed }) => passed);
    return isTotal && isFollowed;
  }
}
