// The model readily accepts the right words in the wrong places. It is better at choosing between two sentences, so
// where the evidence puts a figure or a name elsewhere, the claim must beat the one that follows the evidence.
import { type Amount, isLikeAmount, isSameAmount } from '@/lib/text/amounts';
import type { Name } from '@/lib/text/names/read-names';
import type { Span } from '@/lib/text/patterns';
import { termsOf } from '@/lib/text/terms';
import type { Comparison } from './comparison';
import { holdsAmount, type ParsedSentence } from './parse-sentence';

function swapped(text: string, first: Span, second: Span): string {
  const part = (start: number, end?: number): string => text.slice(start, end);
  return (
    part(0, first.start) +
    part(second.start, second.end) +
    part(first.end, second.start) +
    part(first.start, first.end) +
    part(second.end)
  );
}

/** The pairs of the claim that one line has in the other order. */
function reversedPairs<T extends Span>(ours: T[], lines: T[][], isSame: (a: T, b: T) => boolean): [T, T][] {
  const pairs = ours.flatMap((first, place) => ours.slice(place + 1).map((second): [T, T] => [first, second]));
  return pairs.filter((pair) => {
    const places = lines.map((theirs) => pair.map((one) => theirs.findIndex((other) => isSame(one, other))));
    const [first = 0, second = 0] = places.find((both) => !both.includes(-1)) ?? [];
    return first > second;
  });
}

const areAlike = ([one, other]: [Amount, Amount]): boolean => isLikeAmount(one, other) && isLikeAmount(other, one);

function swappedFigures({ claim, picked }: Comparison): string[] {
  return reversedPairs(
    claim.amounts,
    picked.map(({ reading }) => reading.amounts),
    isSameAmount,
  )
    .filter(areAlike)
    .map((pair) => swapped(claim.text, ...pair));
}

function swappedNames({ claim, picked }: Comparison): string[] {
  const isSame = (one: Name, other: Name): boolean => one.key === other.key;
  return reversedPairs(
    claim.names,
    picked.map(({ reading }) => reading.names),
    isSame,
  ).map((pair) => swapped(claim.text, ...pair));
}

/** Each costs a call of the model. */
const MOST_RIVALS = 2;

/** Where the fullest line lacks one of the claim's figures and gives another of that kind, the claim with that one. */
export function withOtherFigures({ claim, picked: [{ reading }] }: Comparison): string[] {
  const others = reading.amounts.filter((other) => !holdsAmount(claim, other));
  return claim.amounts
    .filter((figure) => !holdsAmount(reading, figure))
    .flatMap((figure) =>
      others
        .filter((other) => areAlike([figure, other]))
        .map(({ written }) => claim.text.slice(0, figure.start) + written + claim.text.slice(figure.end)),
    )
    .slice(0, MOST_RIVALS);
}

/** Where the fullest line lacks one of the claim's names and gives another, the claim with that one: who said it, who did it. */
function withOtherNames({ claim, picked: [{ reading }] }: Comparison): string[] {
  const lacks =
    ({ terms, names }: ParsedSentence) =>
    (name: Name): boolean =>
      !names.some(({ key }) => key === name.key) && !termsOf(name.name).some((term) => terms.has(term));
  const [other] = reading.names.filter(lacks(claim)).filter(({ start }) => start > 0);
  if (!other) return [];
  return claim.names
    .filter(lacks(reading))
    .map(({ start, end }) => claim.text.slice(0, start) + other.name + claim.text.slice(end));
}

export function rivalClaims(comparison: Comparison): string[] {
  return [
    ...withOtherFigures(comparison),
    ...swappedFigures(comparison),
    ...swappedNames(comparison),
    ...withOtherNames(comparison),
  ].slice(0, MOST_RIVALS);
}
