import { MONTH } from '@/lib/text/cues';
import { holds, isSame, type Reading, type Token } from './read-sentence';

/** Another number or name must fit the claim's words this much better before the claimed one counts as misplaced. */
const RIVAL_MARGIN = 1.25;
/** A change of clause parts two tokens as much as this many words do. */
const CLAUSE_DISTANCE = 2;

interface Place {
  reading: Reading;
  token: Token;
}

const placesIn = (evidence: readonly Reading[]): Place[] =>
  evidence.flatMap((reading) => reading.tokens.map((token) => ({ reading, token })));

function nearness({ tokens }: Reading, one: Token, other: Token): number {
  const distance = Math.abs(tokens.indexOf(one) - tokens.indexOf(other));
  return 1 / (distance + CLAUSE_DISTANCE * Math.abs(one.clause - other.clause));
}

/** How far the words around a token of the claim are also around a place in the evidence. */
function fit(claim: Reading, claimed: Token, { reading, token }: Place, counts: (other: Token) => boolean): number {
  let sum = 0;
  for (const neighbour of claim.tokens) {
    if (neighbour === claimed || !counts(neighbour)) continue;
    const echoes = reading.tokens.filter((found) => found !== token && isSame(neighbour, found));
    const nearest = Math.max(0, ...echoes.map((echo) => nearness(reading, token, echo)));
    sum += nearness(claim, claimed, neighbour) * nearest;
  }
  return sum;
}

const isYear = ({ written }: Token): boolean => /^(?:19|20)\d\d$/.test(written);
const roleOf = ({ text }: Reading, { start }: Token): string | undefined =>
  /\b(from|to) $/.exec(text.slice(0, start))?.[1];

/** Whether the evidence has the number, and has no like number that the claim's words suit better. */
export function isNumberBound(claim: Reading, claimed: Token, evidence: readonly Reading[]): boolean {
  const places = placesIn(evidence);
  const own = places.filter(({ token }) => isSame(claimed, token));
  const agreeing = own.filter(({ reading, token }) => {
    const ways = [claimed.comparison, token.comparison];
    const roles = [roleOf(claim, claimed), roleOf(reading, token)];
    const isRange = /\bfrom\b/.test(reading.text) && /\bto\b/.test(claim.text);
    return (
      !(ways.includes('more') && ways.includes('less')) && !(isRange && roles.includes('from') && roles.includes('to'))
    );
  });
  if (agreeing.length === 0) return false;

  const rivals = places.filter(
    ({ token }) =>
      token.kind === 'number' &&
      !isSame(claimed, token) &&
      isYear(token) === isYear(claimed) &&
      own.some(
        (place) => place.token.unit === token.unit || !/^[A-Z%]/.test((place.token.unit ?? '') + (token.unit ?? '')),
      ) &&
      // Where the claim gives both numbers, its words are bound to suit both.
      !holds(claim, token),
  );
  // A name is often given once and then left implied, so it cannot tell against a number that the other words suit.
  const isSubject = (token: Token): boolean =>
    token.kind === 'name' && claim.tokens.slice(0, claim.tokens.indexOf(token)).every(({ kind }) => kind === 'name');
  const isImplied = (token: Token): boolean =>
    isSubject(token) && agreeing.every(({ reading }) => !holds(reading, token) && reading.tokens[0]?.kind !== 'name');
  const counts = (token: Token): boolean => token.kind !== 'number' && !isImplied(token);
  const best = (among: Place[]): number => Math.max(0, ...among.map((place) => fit(claim, claimed, place, counts)));
  return best(rivals) <= RIVAL_MARGIN * best(agreeing);
}

const isDate = ({ written }: Token): boolean => MONTH.test(written) || /day$/.test(written);

/** Whether the evidence has the name, and does not say of another name what the claim says of this one. */
export function isNameBound(claim: Reading, claimed: Token, evidence: readonly Reading[]): boolean {
  const places = placesIn(evidence);
  const own = places.filter(({ token }) => isSame(claimed, token));
  if (own.length === 0) {
    // "Quarry 1.8" for "version 1.8 of Quarry".
    const parts = (reading: Reading): boolean =>
      holds(reading, { ...claimed, version: undefined }) &&
      reading.tokens.some(({ kind, written }) => kind === 'number' && written === claimed.version) &&
      !reading.tokens.some(({ stem, version }) => stem === claimed.stem && version);
    return claimed.version !== undefined && evidence.some(parts);
  }

  const beside = ({ tokens }: Reading, token: Token, side: number): Token | undefined => {
    let index = tokens.indexOf(token) + side;
    // The rest of a name of several words is skipped.
    while (tokens[index]?.kind === 'name' && isOneName(tokens[index], tokens[index - side])) index += side;
    return tokens[index]?.clause === token.clause ? tokens[index] : undefined;
  };
  const numbers = claim.tokens.filter(({ kind }) => kind === 'number');
  const standsInItsPlace = ({ reading, token }: Place): boolean =>
    [-1, 1].some((side) => {
      const [ours, theirs] = [beside(claim, claimed, side), beside(reading, token, side)];
      return ours && theirs && isSame(ours, theirs);
    });
  const rivals = places.filter(
    (place) =>
      place.token.kind === 'name' &&
      !isSame(claimed, place.token) &&
      (numbers.length === 0 || numbers.some((number) => holds(place.reading, number))) &&
      !place.reading.tokens.some((other) => isSame(claimed, other) && isOneName(other, place.token)) &&
      !claim.tokens.some(
        (other) => isOneName(other, claimed) && holds(place.reading, other) && holds(place.reading, claimed),
      ) &&
      !claim.tokens.some((other) => isSame(other, place.token)) &&
      (place.token.stem === claimed.stem || (!place.token.version === !claimed.version && standsInItsPlace(place))) &&
      isDate(place.token) === isDate(claimed),
  );
  const counts = (other: Token): boolean => !isOneName(other, claimed);
  const best = (among: Place[]): number => Math.max(0, ...among.map((place) => fit(claim, claimed, place, counts)));
  return best(rivals) <= RIVAL_MARGIN * best(own);
}

export function isOneName(one: Token | undefined, other: Token | undefined): boolean {
  if (one?.kind !== 'name' || other?.kind !== 'name') return false;
  return other.start - one.end === 1 || one.start - other.end === 1;
}

/** Whether two names have changed sides of a verb, with neither sentence in the passive: "B bought A". */
export function swapsRoles(claim: Reading, source: Reading): boolean {
  if ([claim, source].some(({ text }) => /\b(?:by|with|and)\b/.test(text))) return false;
  const triples = ({ tokens }: Reading): Token[][] =>
    tokens
      .map((_, index) => tokens.slice(index, index + 2))
      .filter(([subject, verb]) => subject?.kind === 'name' && verb?.kind === 'word' && subject.end + 1 === verb.start)
      .map((pair) => [
        ...pair,
        ...tokens.filter(({ kind, start }) => kind === 'name' && start > (pair[1]?.start ?? 0)),
      ]);
  return triples(claim).some(([subject, verb, object]) =>
    triples(source).some(
      ([theirSubject, theirVerb, theirObject]) =>
        subject &&
        verb &&
        object &&
        theirSubject &&
        theirVerb &&
        theirObject &&
        !isSame(subject, object) &&
        isSame(verb, theirVerb) &&
        isSame(subject, theirObject) &&
        isSame(object, theirSubject),
    ),
  );
}
