// A sentence that does not name its subject would find support in any article on anything like it. So it is held to
// the article that the sentence before it rested on.
import { uniq } from 'es-toolkit';
import { isApproved } from '@/lib/writing/evidence';
import { findVerbatim } from '@/lib/grounding/find-verbatim';
import type { KnownNames } from '@/lib/grounding/parse-sentence';
import { isAboutAnother, opensWithPronoun, soleSubjectOf, withSubject } from '@/lib/grounding/subject';
import type { SearchContext } from '@/lib/search/embedder';
import { type ClaimOutcome, ruleOnClaim, type EvidenceScope, scopeOf } from './rule-on-claim';
import type { DraftLine } from './split-draft';
import type { Quoted } from './weigh-evidence';

/** The last line that named something. */
export interface Antecedent {
  line: DraftLine;
  subject?: string;
  /** The articles that supported it, or that gave another figure for it. */
  articleIds: string[];
}

const POINTS_BACK = /^(?:The|This|That|These|Those)\b/;

export function antecedentOf(line: DraftLine, support: Quoted[], known: KnownNames): Antecedent {
  const articles = support.filter(({ passage }) => !isApproved(passage)).map(({ passage }) => passage.article);
  return { line, subject: soleSubjectOf(line.text, known), articleIds: uniq(articles.map(({ id }) => id)) };
}

/** A new paragraph may be on a new matter, unless a pronoun, a heading or a colon ties it to the last. */
function goesOnFrom({ line: earlier }: Antecedent, line: DraftLine): boolean {
  const introduces = earlier.kind === 'heading' || earlier.text.endsWith(':');
  return introduces || earlier.block === line.block || opensWithPronoun(line.text);
}

function asUnsupported({ by, read }: ClaimOutcome): ClaimOutcome {
  return { verdict: 'unsupported', by, support: [], read };
}

async function inEarlierArticles(
  context: SearchContext,
  claim: string,
  { line, articleIds }: Antecedent,
  known: KnownNames,
): Promise<ClaimOutcome | undefined> {
  if (articleIds.length === 0) return undefined;
  const outcome = await ruleOnClaim(context, claim, await scopeOf(context, known, articleIds));
  const [fullest] = outcome.support;
  const isElsewhere =
    fullest && outcome.read.some(({ sources }) => isAboutAnother(fullest.quote, `${line.text} ${claim}`, sources));
  return isElsewhere ? asUnsupported(outcome) : outcome;
}

async function withItsSubject(
  context: SearchContext,
  claim: string,
  subject: string,
  scope: EvidenceScope,
): Promise<ClaimOutcome> {
  const readAs = withSubject(claim, subject);
  return { ...(await ruleOnClaim(context, readAs, scope)), readAs };
}

/** With no name to go by, nothing can contradict it. If it points back, only its very words can support it. */
async function asItStands(
  context: SearchContext,
  claim: string,
  pointsBack: boolean,
  scope: EvidenceScope,
): Promise<ClaimOutcome> {
  const outcome = await ruleOnClaim(context, claim, scope);
  const isSure = !pointsBack || outcome.read.some(({ sources }) => findVerbatim(claim, sources));
  return outcome.verdict === 'supported' && isSure ? outcome : asUnsupported(outcome);
}

/** Undefined for a pronoun that nothing explains. */
export async function ruleOnReference(
  context: SearchContext,
  line: DraftLine,
  antecedent: Antecedent | undefined,
  scope: EvidenceScope,
): Promise<ClaimOutcome | undefined> {
  const claim = line.withHeader ?? line.text;
  const goesOn = antecedent !== undefined && goesOnFrom(antecedent, line);
  const named =
    goesOn && antecedent.subject ? await withItsSubject(context, claim, antecedent.subject, scope) : undefined;
  // With a name, the whole archive was read, so a newer or an approved value has had its say.
  if (named?.verdict === 'supported' || named?.outweighed) return named;

  const earlier = antecedent && (await inEarlierArticles(context, claim, antecedent, scope.known));
  if (earlier?.verdict === 'supported' || (goesOn && earlier?.verdict === 'contradicted')) return earlier;
  if (named?.verdict === 'contradicted' || opensWithPronoun(claim)) return named ?? earlier;

  const alone = await asItStands(context, claim, goesOn || POINTS_BACK.test(claim), scope);
  return goesOn && alone.verdict !== 'supported' ? (named ?? earlier ?? alone) : alone;
}
