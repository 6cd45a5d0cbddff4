// What is exact is compared by code. A sentence that fails here is withheld, whatever a model makes of it.
import type { Amount } from '@/lib/text/amounts';
import type { Name } from '@/lib/text/names/read-names';
import { isProduct, namesOnlyOtherProducts } from '@/lib/text/names/siblings';
import { foldText, termsOf } from '@/lib/text/terms';
import type { Comparison } from './comparison';
import { holdsAmount, type ParsedSentence } from './parse-sentence';
import { isRegion } from './regions';
import { dropsDoubt } from './stance';

const QUOTATION = /["“「]([^"“”「」]+)["”」]/g;

const isFigure = ({ written, unit }: Amount): boolean => /\d/.test(written) || unit !== undefined;

/** The claim's figures that its evidence lacks, in that unit and currency. */
export function missingFigures({ claim, premise }: Comparison): Amount[] {
  return claim.amounts.filter(
    (amount) => isFigure(amount) && !premise.some(({ reading }) => holdsAmount(reading, amount)),
  );
}

/** Whether the evidence speaks of another version or edition than the claim does: "Heron 2 Mini" for "Heron 2". */
function namesSibling({ claim, picked, premise }: Comparison): boolean {
  const figureLines = picked.filter(({ reading }) => claim.amounts.some((amount) => holdsAmount(reading, amount)));
  return claim.names.filter(isProduct).some((name) =>
    [premise, figureLines].some((lines) => {
      const named = lines.flatMap(({ reading }) => reading.names);
      return namesOnlyOtherProducts(named, name, claim.names);
    }),
  );
}

const DOTTED_INITIALS = /(?<![\p{L}.])(?:\p{Lu}\.)+\p{Lu}(?!\p{L})/gu;
const CAPITALISED_WORDS = /(?!The )\p{Lu}\p{Ll}+(?: (?:of |for )?\p{Lu}\p{Ll}+)+/gu;
const PLAIN_INITIALS = /^\p{Lu}{2,5}$/u;

const withoutDots = (text: string): string => text.replace(DOTTED_INITIALS, (initials) => initials.replaceAll('.', ''));

/** "U.S." is held by "U.S.", "US" and "United States". Its letters are no terms, so they are sought as written. */
function holdsInitials({ text }: ParsedSentence, initials: string): boolean {
  const written = withoutDots(text).split(/\P{L}+/u);
  const spelledOut = text.match(CAPITALISED_WORDS) ?? [];
  return written.includes(initials) || spelledOut.some((words) => words.replace(/\P{Lu}/gu, '') === initials);
}

/** A capital that only the start of the sentence gives proves nothing, so that word is left to the model. */
function namesStranger({ claim, sources, credits }: Comparison): boolean {
  const credited = new Set(credits.flatMap(termsOf));
  const isHeld = (term: string): boolean =>
    credited.has(term) || sources.lines.some(({ reading }) => reading.terms.has(term));
  function isNamed({ name }: Name): boolean {
    const initials = (name.match(DOTTED_INITIALS) ?? name.match(PLAIN_INITIALS) ?? []).map(withoutDots);
    return (
      isRegion(name) ||
      termsOf(name.replace(DOTTED_INITIALS, '').replace(/(?<=\d)s$/, '')).some(isHeld) ||
      initials.some((letters) => sources.lines.some(({ reading }) => holdsInitials(reading, letters)))
    );
  }
  return claim.names.some((name) => (name.start > 0 || isProduct(name)) && !isNamed(name));
}

const bareWords = (text: string): string =>
  foldText(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

function misquotes({ claim, sources }: Comparison): boolean {
  const quoted = [...claim.text.matchAll(QUOTATION)].flatMap(([, words = '']) => words.split('...'));
  const source = quoted.length > 0 ? bareWords(sources.lines.map(({ text }) => text).join(' ')) : '';
  return quoted.some((words) => !source.includes(bareWords(words)));
}

/** Each is true of a claim that fails it. */
export const EXACT_TESTS = {
  number: (comparison: Comparison) => missingFigures(comparison).length > 0,
  version: namesSibling,
  name: namesStranger,
  quotation: misquotes,
  hedge: ({ claim, picked }: Comparison) => dropsDoubt(claim, picked[0].reading),
};

export type ExactFault = keyof typeof EXACT_TESTS;

export function exactFault(comparison: Comparison): ExactFault | undefined {
  return (Object.keys(EXACT_TESTS) as ExactFault[]).find((fault) => EXACT_TESTS[fault](comparison));
}
