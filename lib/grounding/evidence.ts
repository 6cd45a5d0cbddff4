import { isBoilerplate } from '@/lib/text/boilerplate';
import { splitSentences } from '@/lib/text/split-sentences';
import { partOf } from '@/lib/text/strings';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { holdsAmount, type KnownNames, type ParsedSentence, parseSentence } from './parse-sentence';

/** A passage or an article that a sentence is checked against, with all that its writer was shown of it. */
export interface Source {
  title: SanitizedText;
  text: SanitizedText;
  publisher?: string;
  date?: Date;
}

/** A sentence of a source, or its title, which has place 0. */
export interface SourceLine {
  source: number;
  place: number;
  start: number;
  end: number;
  text: SanitizedText;
  reading: ParsedSentence;
}

export interface Quote {
  /** An index into the sources. */
  source: number;
  quote: SanitizedText;
}

const MAX_LINE_LENGTH = 1200;
const MOST_PICKED = 4;

/** Sources as read once, for any number of sentences. */
export interface Sources {
  given: readonly Source[];
  lines: SourceLine[];
  known?: KnownNames;
}

export function readSources(given: readonly Source[], known?: KnownNames): Sources {
  const lines = given.flatMap(({ title, text }, source) =>
    [{ text: title, start: 0, end: 0 }, ...splitSentences(text)].map((line, place) => ({
      ...line,
      source,
      place,
      reading: parseSentence(line.text.slice(0, MAX_LINE_LENGTH), known),
    })),
  );
  // A question states nothing, and a feed's footer only repeats a title among other words, so neither is evidence.
  const isEvidence = ({ text }: SourceLine): boolean =>
    text !== '' && !/[?？]["”’')\s]*$/.test(text) && !isBoilerplate(text);
  return { given, known, lines: lines.filter(isEvidence) };
}

/** The few lines that between them hold the most of the claim, chosen one by one, the fullest first. */
export function pickLines(claim: ParsedSentence, lines: readonly SourceLine[]): SourceLine[] {
  // An amount is the same however it is written, so it is sought by its value.
  const words = [...claim.terms].filter((term) => !/^\d/.test(term));
  const partsIn = ({ reading }: SourceLine) => [
    ...words.filter((term) => reading.terms.has(term)),
    ...claim.amounts.filter((amount) => holdsAmount(reading, amount)),
  ];
  const held = lines.map((line) => ({ line, parts: partsIn(line) }));
  const covered = new Set<unknown>();
  const picked: SourceLine[] = [];
  while (picked.length < MOST_PICKED) {
    const gains = held.map((one) => ({ ...one, gain: one.parts.filter((part) => !covered.has(part)).length }));
    // Among equals, the line that says more of the claim in all, and a sentence before a title.
    const [best] = gains.sort(
      (a, b) => b.gain - a.gain || b.parts.length - a.parts.length || Number(!a.line.place) - Number(!b.line.place),
    );
    if (!best?.gain) break;
    picked.push(best.line);
    for (const part of best.parts) covered.add(part);
  }
  for (const amount of claim.amounts.filter((one) => !covered.has(one))) {
    const holder = held.find(({ parts }) => parts.includes(amount))?.line;
    if (holder && !picked.includes(holder)) picked.push(holder);
  }
  return picked;
}

/** The picked lines, after each source's title and first sentence, which say who "the company" is. */
export function premiseLines(picked: readonly SourceLine[], { lines }: Sources): SourceLine[] {
  const openings = lines.filter(({ source, place }) => place <= 1 && picked.some((line) => line.source === source));
  return inOrder([...new Set([...openings, ...picked])]);
}

const inOrder = (lines: readonly SourceLine[]): SourceLine[] =>
  lines.toSorted((a, b) => a.source - b.source || a.place - b.place);

/** Exact slices of the sources. Neighbouring sentences make one, and the fullest line's comes first. */
export function quotesOf(picked: readonly SourceLine[], sources: readonly Source[]): Quote[] {
  const runs: SourceLine[][] = [];
  for (const line of inOrder(picked)) {
    const last = runs.at(-1)?.at(-1);
    if (last?.place && last.source === line.source && last.place === line.place - 1) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  const rankOf = (run: SourceLine[]): number => Math.min(...run.map((line) => picked.indexOf(line)));
  return runs
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((run) => {
      const { source, place, start, text } = run[0] as SourceLine;
      return { source, quote: place === 0 ? text : partOf((sources[source] as Source).text, start, run.at(-1)?.end) };
    });
}
