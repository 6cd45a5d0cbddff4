import { sum } from '@/lib/core/collections';
import { splitSentences } from '@/lib/text/split-sentences';
import { partOf } from '@/lib/text/strings';
import type { SanitizedText } from '@/lib/trust/sanitize-content';
import { holds, type Reading, readSentence, type Token } from './reading';

/** A passage or an article that a sentence is checked against. */
export interface Source {
  title: SanitizedText;
  text: SanitizedText;
  publisher?: string;
}

/** A sentence of a source, or its title, which has place 0. */
export interface Line {
  source: number;
  place: number;
  start: number;
  end: number;
  text: SanitizedText;
  reading: Reading;
}

export interface Quote {
  /** An index into the sources. */
  source: number;
  quote: SanitizedText;
}

const MAX_LINE_LENGTH = 1200;
const MOST_PICKED = 4;
/** A figure or a name that is left out of the evidence fails the sentence, so they are sought first. */
const WEIGHT = { number: 3, name: 1.2, word: 1 };

/** Sources as read once, for any number of sentences. */
export interface Sources {
  given: readonly Source[];
  lines: Line[];
  publishers: Reading[];
}

export function readSources(given: readonly Source[]): Sources {
  const lines = given.flatMap(({ title, text }, source) =>
    [{ text: title, start: 0, end: 0 }, ...splitSentences(text)].map((line, place) => ({
      ...line,
      source,
      place,
      reading: readSentence(line.text.slice(0, MAX_LINE_LENGTH)),
    })),
  );
  return {
    given,
    // A question states nothing, so it is no evidence.
    lines: lines.filter(({ text }) => !/[?？]["”’')\s]*$/.test(text)),
    publishers: given.map(({ publisher = '' }) => readSentence(publisher.slice(0, 200))),
  };
}

/** The few lines that between them hold the most of the claim, the fullest first. */
export function pickLines(claim: Reading, lines: readonly Line[]): Line[] {
  const weigh = (tokens: Token[]): number => sum(tokens.map(({ kind }) => WEIGHT[kind]));
  const held = lines.map((line) => ({ line, tokens: claim.tokens.filter((token) => holds(line.reading, token)) }));
  const picked: Line[] = [];
  for (let wanted = claim.tokens; picked.length < MOST_PICKED;) {
    // Among equals, the line that says more of the claim in all, and a sentence before a title.
    const scored = held.map(({ line, tokens }) => {
      const gain = weigh(tokens.filter((token) => wanted.includes(token)));
      return { line, tokens, score: gain && gain + weigh(tokens) / 10 - (line.place === 0 ? 0.05 : 0) };
    });
    const [best] = scored.sort((a, b) => b.score - a.score);
    if (!best?.score) break;
    picked.push(best.line);
    wanted = wanted.filter((token) => !best.tokens.includes(token));
  }
  return picked;
}

export const inOrder = (lines: readonly Line[]): Line[] =>
  lines.toSorted((a, b) => a.source - b.source || a.place - b.place);

/** Exact slices of the sources. Neighbouring sentences make one, and the fullest line's comes first. */
export function quotesOf(picked: readonly Line[], sources: readonly Source[]): Quote[] {
  const runs: Line[][] = [];
  for (const line of inOrder(picked)) {
    const last = runs.at(-1)?.at(-1);
    if (last?.place && last.source === line.source && last.place === line.place - 1) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  const rankOf = (run: Line[]): number => Math.min(...run.map((line) => picked.indexOf(line)));
  return runs
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((run) => {
      const { source, place, start, text } = run[0] as Line;
      return { source, quote: place === 0 ? text : partOf((sources[source] as Source).text, start, run.at(-1)?.end) };
    });
}
