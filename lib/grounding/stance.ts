// Entailment models take "it is rumoured that X" to entail X, so these few closed classes of words are read by code.
import { termsOf } from '@/lib/text/terms';
import { patternWith } from '@/lib/text/patterns';
import { plainTerms, type ParsedSentence } from './parse-sentence';

const NEGATION =
  /\b(?:not(?! only| just)|no(?!\. ?\d)|never|neither|nor|none|cannot|[a-z]{2,6}n['’]t|without|unable|yet to)\b/i;
const DENIAL = /\b(?:den(?:y|ie[sd]|ial)|false(?:ly)?|untrue|myth|hoax|wrongly|refut\w+|debunk\w+)\b/i;
const HEARSAY =
  /\b(?:reportedly|alleg\w+|rumou?r\w*|unconfirmed|apparently|supposedly|purported\w*|speculat\w+|whether|(?:said|thought|believed) to)\b/i;
const NOT_YET = patternWith('')`\b(?:may(?! \d)|might|could|would|should|will|possibl[ey]|perhaps|probably|
  (?:plan|aim|hope|intend|expect)\w* (?:to|for)|consider(?:s|ing)|in talks)\b`;
const ATTRIBUTED = /\b(?:accus\w+|claim\w*|according to|report\w*|sa(?:id|ys))\b/i;
const CLAUSE_END = /[;—]|, (?:but|while|and|although|though|which)\b| but /;

export const isHearsay = (sentence: string): boolean => HEARSAY.test(sentence);

/** Whether a sentence is free of negation, denial, hearsay and what is still to come. */
export function isPlainAssertion(sentence: string): boolean {
  return ![NEGATION, DENIAL, HEARSAY, NOT_YET].some((cue) => cue.test(sentence));
}

/** The clause of a line that holds the most of a claim. */
function clauseFor(claim: ParsedSentence, line: ParsedSentence): string {
  const held = (clause: string): number => termsOf(clause).filter((term) => claim.terms.has(term)).length;
  return line.text.split(CLAUSE_END).reduce((best, clause) => (held(clause) > held(best) ? clause : best));
}

/** Whether the claim states as a fact what its line only passes on as hearsay. */
export function dropsDoubt(claim: ParsedSentence, line: ParsedSentence): boolean {
  if ([NEGATION, DENIAL, HEARSAY, NOT_YET, ATTRIBUTED].some((cue) => cue.test(claim.text))) return false;
  const clause = clauseFor(claim, line);
  const cue = clause.search(HEARSAY);
  if (cue < 0) return false;
  const said = plainTerms(claim).filter((term) => line.terms.has(term));
  const beforeCue = termsOf(clause.slice(0, cue));
  return said.filter((term) => !beforeCue.includes(term)).length > said.length / 2;
}

/** For the check by words: whether only one of the two is negated, denied or still to come. */
export function differsInStance(claim: ParsedSentence, line: ParsedSentence): boolean {
  const clause = clauseFor(claim, line);
  return [NEGATION, DENIAL, NOT_YET].some((cue) => cue.test(clause) !== cue.test(claim.text));
}
