import { type Check, type Checker, checkSentence } from '@/lib/grounding/check-sentence';
import { readSources, type Sources } from '@/lib/grounding/evidence';
import type { KnownNames } from '@/lib/grounding/parse-sentence';
import { datesIn } from '@/lib/text/dates';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { type Evidence, sourceOf } from '@/lib/writing/evidence';

/** Evidence that is read together. */
export interface Group {
  evidence: Evidence[];
  sources: Sources;
}

export interface Quoted {
  passage: Evidence;
  quote: SanitizedText;
}

export interface ClaimRuling extends Pick<Check, 'verdict' | 'by' | 'fault'> {
  support: Quoted[];
  /** What the evidence that lost says. */
  outweighed?: Quoted[];
}

export function groupOf(evidence: Evidence[], known: KnownNames): Group {
  return { evidence, sources: readSources(evidence.map(sourceOf), known) };
}

type Dated = ClaimRuling & { date: Date };

async function checkAgainst(checker: Checker, claim: string, { evidence, sources }: Group): Promise<Dated> {
  const { quotes, ...check } = await checkSentence(checker, claim, sources);
  const cited = quotes.map(({ source, quote }) => ({
    passage: evidence[source] as Evidence,
    quote: evidence[source]?.quote ?? quote,
  }));
  return { ...check, support: cited, date: cited[0]?.passage.date ?? new Date(0) };
}

const outweighs = (winner: ClaimRuling, loser: ClaimRuling): ClaimRuling => ({ ...winner, outweighed: loser.support });

/** An article that supports the claim, unless a newer one gives another figure. Failing that, one that contradicts it. */
async function ruleByArticles(checker: Checker, claim: string, groups: Group[]): Promise<Dated> {
  const rulings: Dated[] = [];
  for (const group of groups) {
    const supporting = rulings.find(({ verdict }) => verdict === 'supported');
    const couldBeOutdated = /\d/.test(claim) && supporting && group.evidence.some(({ date }) => date > supporting.date);
    if (!supporting || couldBeOutdated) rulings.push(await checkAgainst(checker, claim, group));
  }
  const newestFirst = rulings.toSorted((a, b) => b.date.getTime() - a.date.getTime());
  const supporting = newestFirst.find(({ verdict }) => verdict === 'supported');
  const opposing = newestFirst.find(({ verdict }) => verdict === 'contradicted');
  if (!supporting || !opposing) return supporting ?? opposing ?? (rulings[0] as Dated);
  const isOutdated = opposing.fault === 'number' && opposing.date > supporting.date && !isDated(claim);
  return isOutdated ? { ...outweighs(opposing, supporting), date: opposing.date } : supporting;
}

/** A claim that gives its own date is not made false by what came later. */
const isDated = (claim: string): boolean => datesIn(claim).length > 0;

/** The newer or the approved value wins, and what it outweighs is kept for the reader to see. */
export async function weighEvidence(
  checker: Checker,
  claim: string,
  table: Group | null,
  articles: Group[],
): Promise<ClaimRuling> {
  const approved = table && (await checkAgainst(checker, claim, table));
  if (approved?.verdict === 'supported') return approved;
  const reported = await ruleByArticles(checker, claim, articles);
  if (approved?.verdict !== 'contradicted') return reported;
  if (reported.verdict !== 'supported') return { ...approved, outweighed: reported.outweighed };
  return reported.date > approved.date || isDated(claim)
    ? outweighs(reported, approved)
    : outweighs(approved, reported);
}
