import type { ArticleText, Fact } from './fields';
import { readClaims } from './rules/read-claims';
import { factsAmong } from './validate-claim';

/** The facts that rules find. Their time grows with the text, so this runs on the parser's thread. */
export function readFacts(article: ArticleText): Fact[] {
  return factsAmong(readClaims(article), article);
}
