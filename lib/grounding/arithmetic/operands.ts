import { uniq, uniqBy } from 'es-toolkit';
import type { Amount } from '@/lib/text/amounts';
import { datesAround } from '@/lib/text/dates';
import { termsOf } from '@/lib/text/terms';
import type { Comparison } from '../comparison';
import type { SourceLine } from '../evidence';
import { holdsAmount, type ParsedSentence, plainTerms } from '../parse-sentence';

/** A figure to calculate with. */
export interface Operand {
  amount: Amount;
  /** What says what it is a figure of: a cited line, or a claim that has passed. */
  sentence: ParsedSentence;
  line?: SourceLine;
}

export interface Operands {
  /** Sets to choose from, the likeliest first. Each has the claim's own figures, and the first has no others. */
  pools: Operand[][];
  /** Sets that are only taken whole: a table's column, or the first figure of each source. */
  columns: Operand[][];
}

const YEAR = /^(?:19|20)\d\d$/;

function quantitiesOf({ text, amounts }: ParsedSentence): Amount[] {
  const dates = datesAround(text, new Date().getUTCFullYear());
  const isDate = ({ start, written }: Amount): boolean =>
    YEAR.test(written) || dates.some((date) => date.start <= start && start < date.end);
  return amounts.filter((amount) => amount.value > 0 && amount.unit !== 'x' && !isDate(amount));
}

const operandsIn = (sentence: ParsedSentence, line?: SourceLine): Operand[] =>
  quantitiesOf(sentence).map((amount) => ({ amount, sentence, line }));

const inLines = (lines: readonly SourceLine[]): Operand[] => lines.flatMap((line) => operandsIn(line.reading, line));

const valueOf = ({ amount }: Operand): string => `${amount.value} ${amount.unit}`;

/** Two firms may raise the same sum, but one firm's figure that is said twice counts once. */
const ownerAndValueOf = (operand: Operand): string => `${operand.sentence.names[0]?.key} ${valueOf(operand)}`;

/** For each word, the first figure of every sentence that has it: "round" gives the rounds, "valuation" the valuations. */
function columnsOf(stated: readonly ParsedSentence[]): Operand[][] {
  const groups = uniq(stated.flatMap(plainTerms)).map((term) => stated.filter(({ terms }) => terms.has(term)));
  return [stated, ...groups].map((group) =>
    uniqBy(
      group.flatMap((sentence) => operandsIn(sentence).slice(0, 1)),
      ownerAndValueOf,
    ),
  );
}

export function findOperands({ claim, picked, sources }: Comparison, stated: readonly ParsedSentence[]): Operands {
  const own = quantitiesOf(claim).flatMap((amount): Operand[] => {
    const line = picked.find(({ reading }) => holdsAmount(reading, amount));
    return line ? [{ amount, sentence: line.reading, line }] : [];
  });
  const earlier = stated.flatMap((sentence) => operandsIn(sentence));
  const related = earlier.filter(({ sentence }) => plainTerms(claim).some((term) => sentence.terms.has(term)));
  const cited = inLines(sources.lines);
  const pools = [[], related, inLines(picked), cited, earlier].map((more) => uniqBy([...own, ...more], valueOf));
  return { pools, columns: [own, ...columnsOf(stated), uniqBy(cited, ({ line }) => line?.source)] };
}

/** Whether the claim names the owners of only some of the figures, as when a stranger's round is added to a firm's. */
export function mixesOwners(operands: readonly Operand[], { claim, sources }: Comparison): boolean {
  const named = claim.names.flatMap(({ name }) => termsOf(name));
  const isNamed = ({ sentence, line }: Operand): boolean => {
    const openings = sources.lines.filter(({ source, place }) => source === line?.source && place <= 1);
    const context = [sentence, ...openings.map(({ reading }) => reading)];
    return named.some((term) => context.some(({ terms }) => terms.has(term)));
  };
  return operands.some(isNamed) && !operands.every(isNamed);
}
