// Small entailment models take "it is rumoured that X" to entail X, so these few closed classes of words are read by code.
import { holds, type Reading, type Token } from './reading';

const NEGATION =
  /\b(?:not(?! only| just)|no(?!\. ?\d)|never|neither|nor|none|cannot|[a-z]{2,6}n['’]t|without|unable|yet to)\b/gi;
const DENIAL =
  /\b(?:den(?:y|ie[sd]|ial)|false(?:ly)?|untrue|myth|hoax|wrongly|refut\w+|debunk\w+|(?:not|n['’]t) (?:true|the case))\b/gi;
const HEARSAY =
  /\b(?:reportedly|alleg\w+|rumou?r\w*|unconfirmed|apparently|supposedly|purported\w*|speculat\w+|whether|(?:said|thought|believed) to)\b/gi;
/** The model reads these well enough, so only the check by words goes by them. */
const NOT_YET =
  /\b(?:may(?! \d)|might|could(?! not)|would|should|possibl[ey]|potential|perhaps|probably|(?:plan|aim|hope|intend|expect)\w* (?:to|for)|consider(?:s|ing)|in talks)\b/gi;
const ATTRIBUTED = /\b(?:accus\w+|claim\w*|according to)\b/gi;
const CLAUSE_END = /[;—]|, (?:but|while|and|although|though|which)\b| but /;

const has = (cue: RegExp, text: string): boolean => text.match(cue)?.some((found) => found !== 'May') ?? false;

/** The claim's words and figures that the source has only after the cue, in the cue's clause. */
function under(cue: RegExp, claim: Reading, source: Reading, reach = Infinity): Token[] {
  const marked = [...source.text.matchAll(cue)]
    .filter(([found]) => found !== 'May')
    .flatMap(({ index, 0: found }) => {
      const length = source.text.slice(index).search(CLAUSE_END);
      return source.tokens
        .filter(({ start }) => start >= index + found.length && (length < 0 || start < index + length))
        .slice(0, reach);
    });
  const plain = source.tokens.filter((token) => !marked.includes(token));
  return claim.tokens.filter(
    ({ kind, term }) =>
      kind !== 'name' && marked.some((token) => token.term === term) && !plain.some((token) => token.term === term),
  );
}

/** Whether the source says what the claim does only under one of its cues, and the claim has dropped it. */
function drops(cue: RegExp, claim: Reading, source: Reading): boolean {
  if (!has(cue, source.text) || [NEGATION, DENIAL, HEARSAY, NOT_YET, ATTRIBUTED].some((any) => has(any, claim.text)))
    return false;
  const said = claim.tokens.filter((token) => token.kind !== 'name' && holds(source, token));
  // A cue may also follow what it governs: "the report that … is false".
  const isAllOfIt =
    !CLAUSE_END.test(source.text) && said.length >= source.tokens.filter(({ kind }) => kind !== 'name').length - 3;
  return isAllOfIt || under(cue, claim, source).length > said.length / 2;
}

/** Whether the claim states as a fact what its source only denies, or passes on as hearsay. */
export function dropsDoubt(claim: Reading, source: Reading): 'negation' | 'hedge' | null {
  return drops(DENIAL, claim, source) ? 'negation' : drops(HEARSAY, claim, source) ? 'hedge' : null;
}

export const statesPlanAsFact = (claim: Reading, source: Reading): boolean => drops(NOT_YET, claim, source);

/** How many words a negation reaches: a verb and its object. */
const REACH = 3;

/** For the check by words: whether one of the two negates what the other states. */
export function changesNegation(claim: Reading, source: Reading): boolean {
  const [ours, theirs] = [has(NEGATION, claim.text), has(NEGATION, source.text) || has(DENIAL, source.text)];
  return ours ? !theirs : under(NEGATION, claim, source, REACH).length > 0;
}
