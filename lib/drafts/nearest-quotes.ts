import { uniqBy } from 'es-toolkit';
import type { SourceLine } from '@/lib/grounding/evidence';
import { type ParsedSentence, parseSentence } from '@/lib/grounding/parse-sentence';
import { isLikeAmount } from '@/lib/text/amounts';
import { termsOf } from '@/lib/text/terms';
import type { Group, Quoted } from './weigh-evidence';

const MOST_SHOWN = 3;

/** A figure of the same kind counts like a word, whatever its value: a wrong figure is what a person looks for. */
function partsShared(claim: ParsedSentence, { reading }: SourceLine): number {
  const words = [...claim.terms].filter((term) => !/^\d/.test(term) && reading.terms.has(term));
  const figures = claim.amounts.filter((amount) => reading.amounts.some((other) => isLikeAmount(amount, other)));
  return words.length === 0 ? 0 : words.length + figures.length;
}

function namesShared(claim: ParsedSentence, lines: SourceLine[]): number {
  const isHeld = (term: string): boolean => lines.some(({ reading }) => reading.terms.has(term));
  return claim.names.filter(({ name }) => termsOf(name).every(isHeld)).length;
}

/** The closest sentences of the evidence. Those from a source that names what the claim names come first. */
export function nearestQuotes(sentence: string, groups: Group[]): Quoted[] {
  const claim = parseSentence(sentence, groups[0]?.sources.known);
  const candidates = groups.flatMap(({ evidence, sources }) =>
    evidence.flatMap((passage, source) => {
      const lines = sources.lines.filter((line) => line.source === source);
      // The title is shown with every quote, so it is one itself only where no sentence is as near.
      const isOutdone = (title: SourceLine): boolean =>
        lines.some((line) => line.place > 0 && partsShared(claim, line) >= partsShared(claim, title));
      const quotable = lines.filter((line) => line.place > 0 || !isOutdone(line));
      const names = namesShared(claim, lines);
      return quotable.map((line) => ({
        passage,
        quote: passage.quote ?? line.text,
        names,
        parts: partsShared(claim, line),
      }));
    }),
  );
  const ranked = candidates.filter(({ parts }) => parts > 0).sort((a, b) => b.names - a.names || b.parts - a.parts);
  return uniqBy(ranked, ({ quote }) => quote)
    .slice(0, MOST_SHOWN)
    .map(({ passage, quote }) => ({ passage, quote }));
}
