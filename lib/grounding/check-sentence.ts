import type { LocalModels, Urgency } from '@/lib/models/tasks';
import { isLikeAmount } from '@/lib/text/amounts';
import { type Line, pickLines, type Quote, quotesOf, type Sources } from './evidence';
import { type ExactFault, exactFault, figuresOf } from './exact-tests';
import { type Doubt, doubtByMeaning, doubtByWords } from './judge';
import { holds, type Reading, readSentence, shareHeld } from './reading';
import { dropsDoubt } from './stance';

export type Verdict = 'supported' | 'contradicted' | 'unsupported';

/** By `meaning` with the entailment model, and by `words` while it is off or away. */
export type Method = 'meaning' | 'words';

export interface Check {
  verdict: Verdict;
  by: Method;
  fault?: ExactFault | Doubt;
  /** What supports or contradicts it. */
  quotes: Quote[];
}

export interface Checker {
  models: Pick<LocalModels, 'run' | 'state'>;
  urgency: Urgency;
}

/** Evidence contradicts a sentence only if it speaks of the same thing: if it holds this much of all but the figures. */
const SAME_SUBJECT = 0.65;
/** And more than this of the plain words, since a long name would make up most of that by itself. */
const SAME_MATTER = 0.5;

/** Whether the evidence gives another figure of the kind that the claim's is, and that it lacks. */
function givesOtherFigure(claim: Reading, evidence: readonly Reading[]): boolean {
  const theirs = evidence.flatMap(figuresOf).filter((figure) => !holds(claim, figure));
  return figuresOf(claim).some(
    (figure) =>
      !evidence.some((reading) => holds(reading, figure)) &&
      theirs.some(({ amount }) => isLikeAmount(figure.amount, amount)),
  );
}

/** The claim less the names that only say who published it. */
function readClaim(text: string, { lines, publishers }: Sources): Reading {
  const claim = readSentence(text);
  const tokens = claim.tokens.filter(
    (token) => !publishers.some((one) => holds(one, token)) || lines.some(({ reading }) => holds(reading, token)),
  );
  return { ...claim, tokens };
}

/** Guarantee 5: whether the sources support a sentence. The exact tests come first, and no score can outweigh them. */
export async function checkSentence(checker: Checker, text: string, sources: Sources): Promise<Check> {
  const claim = readClaim(text, sources);
  const picked = pickLines(claim, sources.lines);
  const [best] = picked;
  const readingsOf = (lines: readonly Line[]): Reading[] => lines.map(({ reading }) => reading);
  const evidence = readingsOf(picked);
  let by: Method = checker.models.state('entailment').status === 'ready' ? 'meaning' : 'words';
  if (!best) return { verdict: 'unsupported', by, fault: 'unsupported', quotes: [] };

  let fault: Check['fault'] | null =
    exactFault(claim, evidence, readingsOf(sources.lines)) ?? dropsDoubt(claim, best.reading);
  if (!fault) {
    const meant = await doubtByMeaning(checker, { text, claim, picked, sources });
    by = meant ? 'meaning' : 'words';
    fault = meant ? meant.doubt : doubtByWords({ text, claim, picked, sources });
  }
  const quotes = quotesOf(picked, sources.given);
  if (!fault) return { verdict: 'supported', by, quotes };

  const opposes =
    fault === 'number'
      ? givesOtherFigure(claim, evidence)
      : ['negation', 'contradiction', 'misplaced_number'].includes(fault);
  const subject = claim.tokens.filter(({ kind }) => kind !== 'number');
  const matter = subject.filter(({ kind }) => kind !== 'name');
  return opposes && shareHeld(subject, evidence) >= SAME_SUBJECT && shareHeld(matter, evidence) > SAME_MATTER
    ? { verdict: 'contradicted', by, fault, quotes }
    : { verdict: 'unsupported', by, fault, quotes: [] };
}
