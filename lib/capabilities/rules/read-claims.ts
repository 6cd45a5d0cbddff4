import type { ArticleText, Claim } from '../fields';

const CONTEXT = /([A-Z][a-z]{1,20} \d(?:\.\d)?) has a context window of ([\d,]{1,12}) tokens\./g;

/** What an article seems to say of models, by rules alone. Each claim has yet to be validated. */
export function readClaims({ text }: ArticleText): Claim[] {
  return Array.from(text.matchAll(CONTEXT), ([quote, model = '', value = '']) => ({
    model,
    field: 'context_window',
    qualifier: '',
    value,
    quote,
  }));
}
