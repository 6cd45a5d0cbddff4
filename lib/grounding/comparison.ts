import { sumBy } from 'es-toolkit';
import { isSameAmount } from '@/lib/text/amounts';
import { type SourceLine, pickLines, premiseLines, type Sources } from './evidence';
import { creditedPublisher, withoutDateline } from './framing';
import { type ParsedSentence, parseSentence } from './parse-sentence';

/** A claim beside the evidence that bears on it. */
export interface Comparison {
  claim: ParsedSentence;
  sources: Sources;
  /** The lines that hold the claim's words, the fullest first. */
  picked: [SourceLine, ...SourceLine[]];
  /** Those and their openings, in the order of the text. */
  premise: SourceLine[];
  /** The publishers that the claim names, as it spells them. */
  credits: string[];
  /** What else is known to be true: claims that have passed, and what code has worked out. */
  established?: string[];
}

/** Null if the sources share no word with the sentence. */
export function compare(sentence: string, sources: Sources): Comparison | null {
  const claim = parseSentence(withoutDateline(sentence, sources.given), sources.known);
  const [fullest, ...others] = pickLines(claim, sources.lines);
  if (!fullest) return null;
  const picked: Comparison['picked'] = [fullest, ...others];
  const credits = sources.given.flatMap((source) => creditedPublisher(claim.text, source) ?? []);
  return { claim, sources, picked, premise: premiseLines(picked, sources), credits };
}

const asSentence = ({ reading: { text } }: SourceLine): string => (/[\p{L}\p{N}]$/u.test(text) ? `${text}.` : text);

/** The large model takes about a second over this many characters, on one core. */
const WIDE_PREMISE = 1100;

/** With the other lines that share words with the claim, while there is room. They may say the rest in other words. */
export function widened(comparison: Comparison): Comparison {
  const { claim, sources } = comparison;
  const shared = ({ reading }: SourceLine): number => [...claim.terms].filter((term) => reading.terms.has(term)).length;
  const related = sources.lines.filter((line) => shared(line) > 1).sort((a, b) => shared(b) - shared(a));
  let { premise } = comparison;
  for (const line of related) {
    const wider = premiseLines([...premise, line], sources);
    if (sumBy(wider, ({ text }) => text.length) <= WIDE_PREMISE) premise = wider;
  }
  return { ...comparison, premise };
}

/** What the model reads as true. */
export function premiseText({ claim, sources, premise: lines, established = [] }: Comparison): string {
  const parts = lines.flatMap((line, place) => {
    const source = sources.given[line.source];
    const opensSource = source?.publisher && line.source !== lines[place - 1]?.source;
    const credit = opensSource ? [`${creditedPublisher(claim.text, source) ?? source.publisher} reports:`] : [];
    return [...credit, asSentence(line)];
  });
  return [...parts, ...established].join(' ');
}

/** The claim with each amount written as its evidence writes it: the model does not know that "$10bn" is "$10 billion". */
export function claimText({ claim, premise }: Comparison): string {
  const given = premise.flatMap(({ reading }) => reading.amounts);
  return claim.amounts.reduceRight((text, amount) => {
    const same = given.filter((other) => other.value === amount.value && isSameAmount(amount, other));
    const spelling = same.find(({ written }) => written === amount.written) ?? same[0] ?? amount;
    return text.slice(0, amount.start) + spelling.written + text.slice(amount.end);
  }, claim.text);
}
