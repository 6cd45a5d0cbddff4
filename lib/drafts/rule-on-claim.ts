import type { KnownNames } from '@/lib/grounding/parse-sentence';
import type { SearchContext } from '@/lib/search/embedder';
import { approvedValues, nearestPassages, wholeArticles } from './find-evidence';
import { type Group, groupOf, type ClaimRuling, weighEvidence } from './weigh-evidence';

/** Where evidence is sought: in the whole archive, or in some articles. */
export interface EvidenceScope {
  known: KnownNames;
  articleIds?: string[];
  /** Those articles, if they are short enough to read whole. */
  whole: Group | null;
}

export interface ClaimOutcome extends ClaimRuling {
  /** All the evidence that was read. */
  read: Group[];
  readAs?: string;
}

export async function scopeOf({ db }: SearchContext, known: KnownNames, articleIds?: string[]): Promise<EvidenceScope> {
  const articles = articleIds ? await wholeArticles(db, articleIds) : null;
  return { known, articleIds, whole: articles && groupOf(articles, known) };
}

export async function passagesFor(context: SearchContext, claim: string, scope: EvidenceScope): Promise<Group[]> {
  if (scope.whole) return [scope.whole];
  const passages = await nearestPassages(context, claim, scope.articleIds);
  if (passages.length === 0) return [groupOf([], scope.known)];
  return passages.map((passage) => groupOf([passage], scope.known));
}

export async function ruleOnClaim(context: SearchContext, claim: string, scope: EvidenceScope): Promise<ClaimOutcome> {
  const approved = scope.articleIds ? [] : await approvedValues(context.db, claim);
  const table = approved.length > 0 ? groupOf(approved, scope.known) : null;
  const passages = await passagesFor(context, claim, scope);
  const ruling = await weighEvidence({ models: context.models, urgency: 'person' }, claim, table, passages);
  return { ...ruling, read: table ? [table, ...passages] : passages };
}
