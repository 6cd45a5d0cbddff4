import { areOpposed } from '@/lib/text/lexicon';
import { holds, isSame, type Reading, type Token } from './read-sentence';

const echoesOf = (claimed: Token, source: Reading): Token[] => source.tokens.filter((found) => isSame(claimed, found));

/** Whether a word of the clause is found only under the mark in its source. */
function restsOnMarked(clause: readonly Token[], source: Reading, mark: 'negated' | 'hedged' | 'future'): boolean {
  const marked = source.tokens.filter((token) => token[mark]);
  const heads = marked.filter((token) => !source.tokens[source.tokens.indexOf(token) - 1]?.[mark]);
  const onlyMarked = clause.filter((claimed) => {
    const echoes = echoesOf(claimed, source);
    return claimed.kind !== 'name' && echoes.length > 0 && echoes.every((echo) => echo[mark]);
  });
  return onlyMarked.length > 1 || onlyMarked.some((claimed) => heads.some((head) => isSame(claimed, head)));
}

/** Whether a clause of the claim gains or loses a negation against the sentence that it rests on. */
export function changesNegation(claim: Reading, clause: readonly Token[], source: Reading): boolean {
  const negated = clause.filter((token) => token.negated);
  if (negated.length === 0) {
    const dangling = claim.negates && !claim.tokens.some((token) => token.negated);
    if (dangling) return !source.negates && !source.impliesNegation;
    const plainClauses = new Set(source.tokens.map((token) => token.clause));
    for (const token of source.tokens) if (token.negated) plainClauses.delete(token.clause);
    const held = clause.filter((token) => echoesOf(token, source).some((echo) => plainClauses.has(echo.clause)));
    // A clause that mostly echoes a plain clause of the source is not about the negated one beside it.
    const isAboutPlainClause = held.length > 2 && held.some(({ kind }) => kind === 'number');
    return !claim.impliesNegation && !isAboutPlainClause && restsOnMarked(clause, source, 'negated');
  }
  const echoes = negated.flatMap((token) => echoesOf(token, source));
  if (echoes.some((echo) => echo.negated)) return false;
  if (source.impliesNegation)
    return negated.some(({ written }) => /^(?:exempt|exclud|ban|remov|drop|fail|free)/.test(written));
  const negatedClauses = source.tokens.filter((token) => token.negated).map((token) => token.clause);
  return !source.negates || (echoes.length > 0 && !echoes.some((echo) => negatedClauses.includes(echo.clause)));
}

/** Whether a clause states as fact what its source hedges or puts in the future, or casts doubt where it has none. */
export function changesHedge(claim: Reading, clause: readonly Token[], source: Reading): boolean {
  if (clause.some(({ hedged }) => hedged)) {
    return !source.hedges && (!source.looksAhead || /reportedly|alleged|rumou?r|might/i.test(claim.text));
  }
  if (claim.hedges) return false;
  const done = clause.filter(({ written }) => written.endsWith('ed'));
  return restsOnMarked(clause, source, 'hedged') || (!claim.looksAhead && restsOnMarked(done, source, 'future'));
}

/** Whether a clause has a word in place of its opposite: "fell" for "rose". */
export function saysOpposite(claim: Reading, clause: readonly Token[], source: Reading): boolean {
  return clause.some(
    (claimed) =>
      claimed.kind === 'word' &&
      !holds(source, claimed) &&
      source.tokens.some(
        (found) => areOpposed(claimed.stem, found.stem) && !holds(claim, found) && !claimed.negated === !found.negated,
      ),
  );
}
