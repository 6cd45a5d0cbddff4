import { type Amount, amountsIn, isSameAmount } from '@/lib/text/amounts';
import { MONTH } from '@/lib/text/dates';
import { usageAt } from '@/lib/text/names';
import { type TermSpan, termSpans } from '@/lib/text/terms';

/** A word, name or number of a sentence. A name's term takes in its version: `heron2`. */
export type Token = TermSpan & ({ kind: 'word' | 'name' } | { kind: 'number'; amount: Amount });

export interface Reading {
  text: string;
  tokens: Token[];
  /** All of its terms, the parts of joined names included. */
  terms: Set<string>;
  amounts: Amount[];
}

const IS_MONTH = new RegExp(`^(?:${MONTH})$`, 'i');
/** There is no dictionary, so the form of a sentence's first word says whether it is an ordinary one. */
const ORDINARY_OPENER = /^\p{L}*(?:(?:s|ing|ly|ed|ion|ment|ity|ce|al)\b(?!['’])|[,:]| of )/u;

/** The function words that can open a sentence, beyond the stop words; and titles and units, which sources spell out. */
const NO_NAME =
  /^(?:(?:Al)?[Tt]hough|Despite|Since|Unlike|Whereas|Among|Around|Across|Within|Without|Like|Per|One|Another|Many|Much|Several|Every|Either|Neither|Yet|Thus|C[EFT]O|[KMGT][BW])$/;

/** Spells alike what the number reader would otherwise take differently. */
function evenOut(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\[(?:QUARANTINED_URL: [^\]]*|REDACTED_NAME)\]/g, ' ')
    .replace(/\b(?:per|each|every) (?=(?:thousand|million|billion)\b)/gi, 'per a ')
    .replace(/(\d)(?:st|nd|rd|th)\b/g, '$1')
    .replace(/(\d)([KMGTP][BW]|ms)\b/g, '$1 $2');
}

export function readSentence(written: string): Reading {
  const text = evenOut(written);
  const spans = termSpans(text).map((span) =>
    IS_MONTH.test(text.slice(span.start, span.end)) ? { ...span, term: span.term.slice(0, 3) } : span,
  );
  const amounts = amountsIn(text);
  const tokens: Token[] = [];
  for (const [index, span] of spans.entries()) {
    if (span.start < (tokens.at(-1)?.end ?? 0)) continue;
    const amount = amounts.find(({ start, end }) => start <= span.start && span.start < end);
    const usage = NO_NAME.test(text.slice(span.start, span.end)) ? 'word' : usageAt(text, span);
    const isName =
      usage === 'name' || (usage === 'unclear' && !ORDINARY_OPENER.test(text.slice(span.start, span.start + 40)));
    const joined = spans[index + 1]?.start === span.start ? spans[index + 1] : undefined;
    const counted = joined && amounts.find(({ start }) => start > span.start && start < joined.end);
    const isVersion =
      joined &&
      (text[span.end] !== ' '
        ? text[span.end] !== '-' || usage !== 'word'
        : usage !== 'word' &&
          !IS_MONTH.test(text.slice(span.start, span.end)) &&
          !(counted && (counted.unit || counted.value >= 1000)));
    if (amount)
      tokens.push({ kind: 'number', amount, term: String(amount.value), start: amount.start, end: amount.end });
    else if (isVersion) tokens.push({ kind: 'name', ...joined });
    else tokens.push({ kind: isName ? 'name' : 'word', ...span });
  }
  return { text, tokens, terms: new Set(spans.map(({ term }) => term)), amounts };
}

/** Words made from one another often keep different stems: Europe and European, verify and verification. */
function areKin(term: string, other: string): boolean {
  const people = /^(.{4,}?)(?:i?an|ese|ish|ern)$/.exec(term)?.[1];
  if (people && other.startsWith(people) && other.length - people.length <= 3) return true;
  const [short, long] = term.length < other.length ? [term, other] : [other, term];
  return short.length >= 5 && long.length - short.length <= 3 && long.startsWith(short) && !/\d/.test(long);
}

export function holds({ terms, amounts }: Reading, token: Token): boolean {
  if (token.kind === 'number') return amounts.some((amount) => isSameAmount(token.amount, amount));
  return terms.has(token.term) || [...terms].some((term) => areKin(token.term, term));
}

/** From 0 to 1. */
export function shareHeld(tokens: readonly Token[], readings: readonly Reading[]): number {
  return tokens.filter((token) => readings.some((reading) => holds(reading, token))).length / (tokens.length || 1);
}
