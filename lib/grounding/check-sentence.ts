import { plainWords } from '@/lib/text/word-runs';
import { type Checker, type EntailmentFinding, judgeByMeaning } from './by-meaning';
import { isSupportedByWords } from './by-words';
import { claimsNothing } from './claims-nothing';
import { compare, type Comparison } from './comparison';
import { type Quote, quotesOf, type Sources } from './evidence';
import { type ExactFault, exactFault } from './exact-tests';
import { findVerbatim } from './find-verbatim';
import { plainTerms } from './parse-sentence';
import { withOtherFigures } from './rival-claims';

export type { Checker };

export type Verdict = 'supported' | 'contradicted' | 'unsupported';

/** By `meaning` with the entailment model, and by `words` while it is off or away. */
export type Method = 'meaning' | 'words';

export interface Check {
  verdict: Verdict;
  by: Method;
  fault?: ExactFault | 'no_claim' | 'contradiction' | 'unsupported';
  /** What supports or contradicts it. */
  quotes: Quote[];
  /** How its figures were worked out from cited ones, if they were. */
  working?: string;
}

export const methodOf = ({ models }: Checker): Method =>
  [models.state('entailment'), models.state('large-entailment')].some(({ status }) => status === 'ready')
    ? 'meaning'
    : 'words';

/** A sentence that differs from its source only in punctuation needs no model to read it. */
function hasSameWords({ claim, picked: [{ reading }] }: Comparison): boolean {
  return plainWords(claim.text).join() === plainWords(reading.text).join();
}

async function judge(checker: Checker, comparison: Comparison): Promise<{ finding: EntailmentFinding; by: Method }> {
  if (hasSameWords(comparison)) return { finding: 'entailed', by: methodOf(checker) };
  const finding = await judgeByMeaning(checker, comparison);
  if (finding) return { finding, by: 'meaning' };
  return { finding: isSupportedByWords(comparison) ? 'entailed' : 'neither', by: 'words' };
}

/** The evidence that would support the claim, had it given another figure. So it is sure to be about the same thing. */
async function evidenceOfOtherFigure(checker: Checker, comparison: Comparison): Promise<Comparison | null> {
  // "Larkspur: $3 million" does not say what its figure is of, so any other figure would seem to correct it.
  if (plainTerms(comparison.claim).length === 0) return null;
  for (const sentence of withOtherFigures(comparison)) {
    const corrected = compare(sentence, comparison.sources);
    if (corrected && !exactFault(corrected) && (await judge(checker, corrected)).finding === 'entailed')
      return corrected;
  }
  return null;
}

/** Guarantee 5: whether the sources support a sentence. Unless it is their own, the exact tests come first, and no score can outweigh them. */
export async function checkSentence(checker: Checker, sentence: string, sources: Sources): Promise<Check> {
  const unsupported = (fault: Check['fault'], by = methodOf(checker)): Check => ({
    verdict: 'unsupported',
    by,
    fault,
    quotes: [],
  });
  if (await claimsNothing(sentence)) return unsupported('no_claim');
  const copy = findVerbatim(sentence, sources);
  if (copy) return { verdict: 'supported', by: methodOf(checker), quotes: quotesOf([copy], sources.given) };
  const comparison = compare(sentence, sources);
  if (!comparison) return unsupported('unsupported');

  const fault = exactFault(comparison);
  if (fault) {
    const opposing = fault === 'number' && (await evidenceOfOtherFigure(checker, comparison));
    if (!opposing) return unsupported(fault);
    return { verdict: 'contradicted', by: methodOf(checker), fault, quotes: quotesOf(opposing.picked, sources.given) };
  }
  const { finding, by } = await judge(checker, comparison);
  if (finding === 'neither') return unsupported('unsupported', by);
  const quotes = quotesOf(comparison.picked, sources.given);
  return finding === 'entailed'
    ? { verdict: 'supported', by, quotes }
    : { verdict: 'contradicted', by, fault: 'contradiction', quotes };
}
