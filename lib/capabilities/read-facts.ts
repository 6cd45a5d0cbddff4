import { uniqBy } from 'es-toolkit';
import type { ArticleText, Claim, Fact } from './fields';
import { type Claims, readClaims } from './rules/read-claims';
import { factsAmong } from './validate-claim';

/** Validating a claim searches the whole article. This is twice what one article may propose. */
const MAX_CLAIMS = 100;

/** An article may propose only so much, and its scores can run to hundreds, so they go last. */
function firstOf<T>(all: T[], claimOf: (one: T) => Claim | undefined): T[] {
  const isScore = (one: T): number => Number(claimOf(one)?.field === 'benchmark');
  return uniqBy(all, (one) => JSON.stringify(one))
    .sort((a, b) => isScore(a) - isScore(b))
    .slice(0, MAX_CLAIMS);
}

/** The claims that rules find and the article bears out. Their time grows with the text, so this runs on the parser's thread. */
export function readFacts(article: ArticleText, deskNames: readonly string[]): Claims<Fact> {
  const { listed, pairings } = readClaims(article, deskNames);
  const paired = pairings.filter(({ options }) => options.length > 0);
  return {
    listed: factsAmong(
      firstOf(listed, (claim) => claim),
      article,
    ),
    pairings: firstOf(paired, ({ options }) => options[0])
      .map((pairing) => ({ ...pairing, options: factsAmong(pairing.options, article) }))
      .filter(({ options }) => options.length > 0),
  };
}
