import { uniq } from 'es-toolkit';
import type { Amount } from '@/lib/text/amounts';
import { type Checker, judgeByMeaning } from '../by-meaning';
import type { Check } from '../check-sentence';
import type { Comparison } from '../comparison';
import { premiseLines, quotesOf } from '../evidence';
import { exactFault, missingFigures } from '../exact-tests';
import { type ParsedSentence, parseSentence } from '../parse-sentence';
import { rangeOf, ratiosInWords } from './figures';
import { areRolesSupported } from './roles';
import { type Working, workOut } from './work-out';

/** A sentence with more figures of its own than this is better written as two. */
const MOST_WORKED = 2;

/** "Half" is also given by "50%", and "doubled" by "twice" or "2x". */
function isRatioGiven(ratio: Amount, { claim, sources }: Comparison): boolean {
  const [least, most] = rangeOf(ratio, claim);
  const asRatio = ({ unit, value }: Amount): number => (unit === '%' ? value / 100 + Number(ratio.value > 1) : value);
  return sources.lines
    .flatMap(({ reading }) => [...ratiosInWords(reading.text), ...reading.amounts])
    .some((given) => ['x', '%'].includes(given.unit ?? '') && asRatio(given) >= least && asRatio(given) <= most);
}

/** The claim's figures that its evidence does not give, in digits or in words. */
export function figuresToWorkOut(comparison: Comparison): Amount[] {
  const ratios = ratiosInWords(comparison.claim.text).filter((ratio) => !isRatioGiven(ratio, comparison));
  return [...missingFigures(comparison), ...ratios].sort((a, b) => a.start - b.start);
}

/** The result as the claim rounds it, so that the model has no arithmetic left to do. */
function resultInWords({ figure }: Working, { text }: ParsedSentence): string {
  const [rounding = ''] =
    /\b(?:(?:more|less) than|over|under|nearly|almost|about|around|roughly) $/i.exec(text.slice(0, figure.start)) ?? [];
  return rounding + figure.written;
}

/** Arithmetic excuses these figures from the test of amounts, and from nothing else. */
export async function checkWorked(
  checker: Checker,
  comparison: Comparison,
  figures: Amount[],
  stated: readonly string[],
): Promise<Check> {
  const { claim, sources } = comparison;
  const refused = (fault: Check['fault']): Check => ({ verdict: 'unsupported', by: 'words', fault, quotes: [] });
  if (figures.length > MOST_WORKED) return refused('number');
  const earlier = stated.map((text) => parseSentence(text, sources.known));
  const workings = figures.flatMap((figure) => workOut(figure, comparison, earlier) ?? []);
  if (workings.length < figures.length) return refused('number');

  const operands = workings.flatMap((working) => working.operands);
  const [fullest, ...others] = comparison.picked;
  const added = operands.flatMap(({ line }) => (line && line !== fullest ? line : []));
  const picked: Comparison['picked'] = [fullest, ...uniq([...others, ...added])];
  const established = [
    ...uniq(operands.filter(({ line }) => !line).map(({ sentence }) => sentence.text)),
    ...workings.map((working) => working.inWords(resultInWords(working, claim))),
  ];
  const amounts = claim.amounts.filter((amount) => !figures.includes(amount));
  const worked = {
    ...comparison,
    claim: { ...claim, amounts },
    picked,
    premise: premiseLines(picked, sources),
    established,
  };
  const fault = exactFault(worked);
  if (fault) return refused(fault);

  // Words alone cannot tell what a figure is of, so without a model nothing that is worked out passes.
  const finding = await judgeByMeaning(checker, worked);
  if (finding !== 'entailed') return refused(finding ? 'unsupported' : 'number');
  for (const one of workings) if (!(await areRolesSupported(checker, claim, one))) return refused('number');
  const working = workings.map(({ shown }) => shown).join('; ');
  return { verdict: 'supported', by: 'meaning', quotes: quotesOf(picked, sources.given), working };
}
