// What is exact is compared by code. A sentence that fails here is withheld, whatever a model makes of it.
import { sum } from '@/lib/core/collections';
import { isLikeAmount, isSameAmount } from '@/lib/text/amounts';
import { foldText } from '@/lib/text/terms';
import { holds, type Reading, type Token } from './reading';

export type ExactFault = 'name' | 'number' | 'quotation';

type Figure = Extract<Token, { kind: 'number' }>;

const QUOTATION = /["“「]([^"“”「」]+)["”」]/g;
/** Another number must fit the claim's words this much better before the claimed one counts as misplaced. */
const RIVAL_MARGIN = 1.5;

export const figuresOf = ({ tokens }: Reading): Figure[] => tokens.filter((token) => token.kind === 'number');

const wordsOf = (text: string): string =>
  foldText(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** A comma or an "and" between two tokens parts them as much as two words do. */
function nearness({ text, tokens }: Reading, one: Token, other: Token): number {
  const between = text.slice(Math.min(one.end, other.end), Math.max(one.start, other.start));
  return (
    1 /
    (Math.abs(tokens.indexOf(one) - tokens.indexOf(other)) +
      2 * (between.match(/[,;(] |\b(?:and|but|while)\b/g)?.length ?? 0))
  );
}

/** Whether the evidence has a like number that the words around the claimed one suit far better: "$3 for output", where $3 is for input. */
function isMisplaced(claim: Reading, claimed: Figure, evidence: readonly Reading[]): boolean {
  const words = claim.tokens.filter(({ kind }) => kind !== 'number');
  const places = evidence.flatMap((reading) =>
    figuresOf(reading).map((figure) => {
      const echo = (word: Token): number =>
        Math.max(
          0,
          ...reading.tokens.filter(({ term }) => term === word.term).map((found) => nearness(reading, figure, found)),
        );
      return { figure, fit: sum(words.map((word) => nearness(claim, claimed, word) * echo(word))) };
    }),
  );
  const own = places.filter(({ figure }) => isSameAmount(claimed.amount, figure.amount));
  const isYear = ({ amount }: Figure): boolean => /^(?:19|20)\d\d$/.test(amount.written);
  // Where the claim gives both numbers, its words are bound to suit both.
  const rivals = places.filter(
    ({ figure }) =>
      isLikeAmount(claimed.amount, figure.amount) &&
      isLikeAmount(figure.amount, claimed.amount) &&
      isYear(figure) === isYear(claimed) &&
      !holds(claim, figure),
  );
  const best = (among: typeof places): number => Math.max(0, ...among.map(({ fit }) => fit));
  return own.length > 0 && best(rivals) > RIVAL_MARGIN * best(own);
}

export function misplacesFigure(claim: Reading, whole: readonly Reading[]): boolean {
  const near = whole.filter((reading) => claim.tokens.filter((token) => holds(reading, token)).length > 1);
  return figuresOf(claim).some((figure) => isMisplaced(claim, figure, near));
}

/** Names and quotations may stand anywhere in the `whole` of the sources. Numbers must be in the `evidence` that is shown. */
export function exactFault(claim: Reading, evidence: readonly Reading[], whole: readonly Reading[]): ExactFault | null {
  const isIn = (readings: readonly Reading[], token: Token): boolean =>
    readings.some((reading) => holds(reading, token));
  if (claim.tokens.some((token) => token.kind === 'name' && !isIn(whole, token))) return 'name';
  if (figuresOf(claim).some((figure) => !isIn(evidence, figure))) return 'number';
  const quoted = [...claim.text.matchAll(QUOTATION)].flatMap(([, words = '']) => words.split('...'));
  const source = quoted.length > 0 ? wordsOf(whole.map(({ text }) => text).join(' ')) : '';
  return quoted.every((words) => source.includes(wordsOf(words))) ? null : 'quotation';
}
