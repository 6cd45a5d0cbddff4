import { uniq } from 'es-toolkit';
import { withPages } from '@/lib/articles/page-numbers';
import type { Caller } from '@/lib/auth/rate-limit';
import { BroadsheetError } from '@/lib/core/errors';
import { MINUTE } from '@/lib/core/time';
import { loadKnownNames } from '@/lib/entities/find-mentions';
import { methodOf } from '@/lib/grounding/check-sentence';
import { MAX_SENTENCE_LENGTH } from '@/lib/grounding/check-written';
import { claimsNothing } from '@/lib/grounding/claims-nothing';
import { findVerbatim } from '@/lib/grounding/find-verbatim';
import { refersBack } from '@/lib/grounding/subject';
import type { GuardContext } from '@/lib/guard/guard';
import { admitCaller } from '@/lib/search/admit-caller';
import type { SearchContext } from '@/lib/search/embedder';
import { storable } from '@/lib/text/strings';
import { asOutsider } from '@/lib/trust/sanitize-content';
import type { Statement, Citation } from '@/lib/writing/document';
import { cite } from '@/lib/writing/cite';
import { type CheckedSentence, type CheckRequest, MAX_DRAFT_SENTENCES, type Unchecked } from './draft';
import { nearestQuotes } from './nearest-quotes';
import { type Antecedent, antecedentOf, ruleOnReference } from './refer-back';
import { type ClaimOutcome, passagesFor, ruleOnClaim, type EvidenceScope, scopeOf } from './rule-on-claim';
import { type DraftLine, splitDraft } from './split-draft';
import type { Group, Quoted } from './weigh-evidence';

/** How long a check waits for a model that is still being downloaded. */
const PATIENCE = 2 * MINUTE;

async function whyUnchecked({ text, withHeader = text, kind }: DraftLine): Promise<Unchecked | undefined> {
  if (kind === 'code') return 'code';
  // The model would read only the start of it.
  if (withHeader.length > MAX_SENTENCE_LENGTH) return 'too_long';
  return kind === 'header_row' || (await claimsNothing(withHeader)) ? 'no_claim' : undefined;
}

/** "…in the U.S. District Court…" may be cut in two. A source that has it whole shows that it is one sentence. */
async function asUncutCopy(
  context: SearchContext,
  { uncut }: DraftLine,
  scope: EvidenceScope,
): Promise<ClaimOutcome | undefined> {
  if (!uncut) return undefined;
  const outcome = await ruleOnClaim(context, uncut, scope);
  return outcome.read.some(({ sources }) => findVerbatim(uncut, sources)) ? { ...outcome, readAs: uncut } : undefined;
}

async function* checkEach(
  context: SearchContext,
  lines: DraftLine[],
  scope: EvidenceScope,
  patience: number,
): AsyncGenerator<CheckedSentence> {
  // Nobody waits for this download, since the smaller model serves meanwhile.
  void context.models.prepare('large-entailment');
  await context.models.prepare('entailment', patience);
  const cited: Statement[] = [];
  let antecedent: Antecedent | undefined;

  function numbered(support: Quoted[], earlier = cited): Promise<Citation[]> {
    const sentence = cite({ text: asOutsider(''), support }, earlier);
    earlier.push(sentence);
    return withPages(context.db, sentence.citations);
  }
  // These are not cited, so they take none of the draft's numbers.
  const nearestTo = (claim: string, read: Group[]): Promise<Citation[]> => numbered(nearestQuotes(claim, read), []);

  async function notChecked({ text, start, end }: DraftLine, unchecked: Unchecked): Promise<CheckedSentence> {
    const checkedBy = methodOf({ models: context.models, urgency: 'person' });
    const sought = unchecked === 'no_subject' ? `${antecedent?.line.text ?? ''} ${text}` : text;
    const isClaim = unchecked === 'no_subject' || unchecked === 'too_long';
    const nearest = isClaim ? await nearestTo(text, await passagesFor(context, sought, scope)) : [];
    return { text, start, end, verdict: 'unsupported', unchecked, checkedBy, citations: [], nearest };
  }

  async function checked({ text, start, end, withHeader }: DraftLine, outcome: ClaimOutcome): Promise<CheckedSentence> {
    const { verdict, by, support, outweighed, read, readAs = withHeader } = outcome;
    return {
      text,
      start,
      end,
      readAs,
      verdict,
      checkedBy: by,
      citations: await numbered(support),
      outweighed: outweighed && (await numbered(outweighed)),
      nearest: verdict === 'unsupported' ? await nearestTo(readAs ?? text, read) : [],
    };
  }

  for (const line of lines) {
    const claim = line.withHeader ?? line.text;
    // One named article is itself the subject of what is said about it.
    const needsSubject = scope.articleIds?.length !== 1 && refersBack(claim, scope.known);
    const unchecked = await whyUnchecked(line);
    const rule = (): Promise<ClaimOutcome | undefined> =>
      needsSubject ? ruleOnReference(context, line, antecedent, scope) : ruleOnClaim(context, claim, scope);
    const outcome = unchecked ? undefined : ((await asUncutCopy(context, line, scope)) ?? (await rule()));
    yield await (outcome ? checked(line, outcome) : notChecked(line, unchecked ?? 'no_subject'));
    if (!needsSubject && line.kind !== 'code') antecedent = antecedentOf(line, outcome?.support ?? [], scope.known);
    else if (line.kind === 'heading') antecedent = undefined;
  }
}

/** Refuses at once what it cannot check, and then gives each sentence as it is done. Nothing of the draft is kept. */
export async function streamCheck(
  given: SearchContext & GuardContext,
  request: CheckRequest,
  caller: Caller,
  patience = PATIENCE,
): Promise<{ total: number; sentences: AsyncGenerator<CheckedSentence> }> {
  const context = await admitCaller(given, 'check', caller);
  const lines = await splitDraft(request.text);
  if (lines.length > MAX_DRAFT_SENTENCES)
    throw new BroadsheetError(
      'too_large',
      `A draft can have at most ${MAX_DRAFT_SENTENCES} sentences. Check it in parts.`,
    );
  const articleIds = request.articleIds && uniq(request.articleIds.map(storable));
  const known = await loadKnownNames(
    context.db,
    lines.map(({ text, withHeader }) => withHeader ?? text),
  );
  const scope = await scopeOf(context, known, articleIds);
  return { total: lines.length, sentences: checkEach(context, lines, scope, patience) };
}

export async function checkDraft(
  context: SearchContext & GuardContext,
  request: CheckRequest,
  caller: Caller,
  { signal, patience }: { signal?: AbortSignal; patience?: number } = {},
): Promise<{ sentences: CheckedSentence[] }> {
  const sentences: CheckedSentence[] = [];
  for await (const sentence of (await streamCheck(context, request, caller, patience)).sentences) {
    signal?.throwIfAborted();
    sentences.push(sentence);
  }
  return { sentences };
}
