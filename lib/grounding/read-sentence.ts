import { CLAUSE_BREAK, COMPARISON, FUTURE, HEDGE, IMPLIED_NEGATION, MONTH, NEGATION, ROUNDING } from '@/lib/text/cues';
import { areAlike, FILLER, isCommonWord, measureOf } from '@/lib/text/lexicon';
import { numbersIn } from '@/lib/text/numbers';
import { type TermSpan, termSpans } from '@/lib/text/terms';

/** A word, name or number of a sentence, with what is said around it. */
export interface Token {
  kind: 'word' | 'name' | 'number';
  stem: string;
  written: string;
  start: number;
  end: number;
  clause: number;
  /** The "2.5" of "Tern-2.5". */
  version?: string;
  value?: number;
  unit?: string;
  rounded?: boolean;
  /** Among the first words after a negation, a hedge or a "will". */
  negated?: boolean;
  hedged?: boolean;
  future?: boolean;
  /** The way that a "more" or "less" beside a number points. */
  comparison?: 'more' | 'less';
}

export interface Reading {
  text: string;
  tokens: Token[];
  negates: boolean;
  impliesNegation: boolean;
  hedges: boolean;
  looksAhead: boolean;
}

/** How many tokens a negation or hedge reaches: a verb and its object. */
const SCOPE = 3;
// "First" and "second" have too many other uses.
const ORDINALS = ['third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const ORDINAL = new RegExp(String.raw`(?<=\b(?:the|its|their|\w's) )(?:${ORDINALS.join('|')})\b(?!-)`, 'g');
const NEGATIVE_PREFIX = /^un(?!der|it|i[fvoq]|veil)(?=[a-z]{3,}(?:ed|able)$)/i;

const matchesOf = (text: string, pattern: RegExp): RegExpExecArray[] => [...text.matchAll(pattern)];
const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

function isName(text: string, { term, start, end }: TermSpan): boolean {
  const written = text.slice(start, end);
  if (!/\p{Lu}/u.test(written) || FILLER.has(term) || /^(?:C[EFT]O|[KMGT][BW])s?$/.test(written)) return false;
  const opens = /(?:^|: )["“'‘(]?$/.test(text.slice(Math.max(0, start - 4), start));
  return !opens || /.\p{Lu}/u.test(written) || !isCommonWord(term, written, text.slice(end, end + 12));
}

function tokensOf(text: string): Token[] {
  const breaks = matchesOf(text, CLAUSE_BREAK);
  const place = (start: number, end: number): Pick<Token, 'written' | 'start' | 'end' | 'clause'> => ({
    written: text.slice(start, end),
    start,
    end,
    clause: breaks.filter(({ index }) => index < start).length,
  });
  const amounts = numbersIn(text);
  const numbers = new Map(amounts.map((number) => [number.start, number]));
  const spans = termSpans(text);
  const tokens: Token[] = [];
  for (const [index, span] of spans.entries()) {
    const { term, start, end } = span;
    const last = tokens.at(-1);
    const isJoined = /\D\d/.test(term) && spans[index - 1]?.start === start;
    if (isJoined || (last?.version && end <= last.end)) continue;
    if (amounts.some((number) => number.start <= start && start < number.end)) continue;

    const version = spans[index + 1]?.start === start ? spans[index + 2] : undefined;
    const amount = version && numbers.get(version.start);
    const named = isName(text, span);
    const isMonth = named && MONTH.test(text.slice(start, end));
    const isAmount = amount && (amount.unit || amount.value >= 1000 || amount.end > version.end);
    if (version && !isMonth && (version.start === end || (!isAmount && (named || text[end] === '-')))) {
      numbers.delete(version.start);
      tokens.push({ kind: 'name', stem: term, version: version.term, ...place(start, version.end) });
    } else {
      const kind = named || /^\d/.test(term) ? 'name' : 'word';
      tokens.push({ kind, stem: isMonth ? term.slice(0, 3) : term, ...place(start, end) });
    }
  }
  for (const { value, unit, start, end } of numbers.values()) {
    // "One" is more often an article than a count.
    if (/^one$/i.test(text.slice(start, end))) continue;
    const [next] = termSpans(/^[ -]?\p{L}*/u.exec(text.slice(end))?.[0] ?? '');
    const rounded = ROUNDING.test(text.slice(0, start));
    const measure = unit ?? (next && measureOf(next.term));
    tokens.push({ kind: 'number', stem: String(value), value, unit: measure, rounded, ...place(start, end) });
  }
  return tokens.sort((a, b) => a.start - b.start);
}

/** Reads one sentence. The cost is quadratic in its length, which the caller bounds. */
export function readSentence(written: string): Reading {
  const text = written
    .normalize('NFKC')
    .replace(/\[(?:QUARANTINED_URL: [^\]]*|REDACTED_NAME)\]/g, ' ')
    .replace(/\btwice\b/gi, '2x')
    .replace(/\b(?:per|a|each|every) (?=(?:thousand|million|billion)\b)/gi, (words) =>
      /^a /i.test(words) ? words : 'per a ',
    )
    .replace(ORDINAL, (word) => `${ORDINALS.indexOf(word) + 3}th`)
    .replace(/(\d)(?:st|nd|rd|th)\b/g, '$1')
    .replace(/(\d)([KMGTP][BW]|ms)\b/g, '$1 $2');
  const negations = matchesOf(text, NEGATION);
  const hedges = matchesOf(text, HEDGE).filter(([cue]) => cue !== 'May');
  const futures = matchesOf(text, FUTURE);
  const comparisons = matchesOf(text, COMPARISON);
  const cues = [...negations, ...hedges, ...comparisons];
  const tokens = tokensOf(text).filter(
    ({ kind, stem, start }) =>
      !(kind === 'word' && FILLER.has(stem)) && !cues.some((cue) => cue.index <= start && start < endOf(cue)),
  );

  const scopeOf = (cue: RegExpExecArray): Token[] => {
    const after = tokens.filter(({ start }) => start >= endOf(cue));
    const [first] = after;
    if (!first || text.slice(endOf(cue), first.start).search(CLAUSE_BREAK) >= 0) return [];
    return after.filter(({ clause }) => clause === first.clause).slice(0, SCOPE);
  };
  for (const token of negations.flatMap(scopeOf)) token.negated = true;
  for (const token of hedges.flatMap(scopeOf)) token.hedged = true;
  for (const token of futures.flatMap(scopeOf)) token.future = true;
  for (const token of tokens) {
    if (token.kind === 'word' && NEGATIVE_PREFIX.test(token.written)) {
      Object.assign(token, { stem: token.stem.slice(2), negated: !token.negated });
    }
    if (token.kind !== 'number') continue;
    const cue = comparisons.find(
      (near) => near.index === token.end + 1 || /^ (?:than )?$/.test(text.slice(endOf(near), token.start)),
    );
    if (cue) token.comparison = cue[1] ? 'more' : 'less';
  }
  return {
    text,
    tokens,
    negates: negations.length > 0 || tokens.some(({ negated }) => negated),
    impliesNegation: text.search(IMPLIED_NEGATION) >= 0,
    hedges: hedges.length > 0,
    looksAhead: futures.length > 0,
  };
}

function isSameAmount(claimed: Token, found: Token): boolean {
  const { value = NaN, unit } = claimed;
  const actual = found.value ?? Number(found.version);
  // A bare number may stand for one with a measure, but not for money or a percentage.
  if (unit !== found.unit && ((unit && found.unit) || /^[A-Z%]/.test(unit ?? ''))) return false;
  if (value === actual) return true;
  // Context windows are often powers of two, and "128K" is how 131,072 is said.
  if (/\dk$/i.test(claimed.written) && value * 1.024 === actual) return true;
  const digits =
    String(value)
      .replace('.', '')
      .replace(/^0+|0+$/g, '').length || 1;
  return (
    claimed.rounded === true && Number(actual.toPrecision(digits)) === value && Math.abs(value - actual) < actual / 10
  );
}

/** Whether a token of a passage says what a token of a claim does. */
export function isSame(claimed: Token, found: Token): boolean {
  if (claimed.kind === 'number') return isSameAmount(claimed, found);
  if (claimed.version) return claimed.stem === found.stem && claimed.version === found.version;
  if (claimed.stem === found.stem) return true;
  // Words made from one another often keep different stems: Europe and European, verify and verification.
  const [short = '', long = ''] = [claimed.stem, found.stem].sort((a, b) => a.length - b.length);
  if (short.length >= 5 && long.length - short.length <= 3 && long.startsWith(short)) {
    return claimed.kind === 'word' || /an$|ese$|ish$/.test(claimed.written) || /an$|ese$|ish$/.test(found.written);
  }
  return claimed.kind === 'word' && areAlike(claimed.stem, found.stem);
}

export function holds(reading: Reading, claimed: Token): boolean {
  return reading.tokens.some((found) => isSame(claimed, found));
}
