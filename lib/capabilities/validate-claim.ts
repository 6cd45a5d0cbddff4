import { MAX_LENGTHS, type ArticleText, type Claim, type Fact } from './fields';
import { parseValue } from './parse-value';
import { findName } from './rules/evidence/find-name';
import { findPhrase } from './rules/evidence/find-phrase';
import { valueInQuote } from './rules/evidence/value-in-quote';

export type ClaimFault =
  'quote_not_in_article' | 'value_unreadable' | 'value_not_in_quote' | 'model_not_named' | 'qualifier_not_in_article';

export type ClaimResult = { ok: true; fact: Fact } | { ok: false; reason: ClaimFault };

const NO_QUALIFIER = /^(?:|standard(?: \w+)?|default|none|null|n\/?a|base|regular|normal|list price|empty|\W+)$/i;
export const isNoQualifier = (qualifier: string): boolean => NO_QUALIFIER.test(qualifier.trim());

// Enough to take in the "billion" after a quote that stops at "70", or the "modified" before "MIT licence".
const MARGIN = 12;

/** A phrase in the article's own spelling, and the same with a little of what surrounds it. */
function locate(article: ArticleText, phrase: string, maxLength: number): { exact: string; wider: string } | null {
  if (phrase.length > maxLength) return null;
  for (const text of [article.text, article.title]) {
    const span = findPhrase(text, phrase);
    if (!span || span.end - span.start > maxLength) continue;
    const exact = text.slice(span.start, span.end);
    const before = /[^\n.|]*$/.exec(text.slice(Math.max(0, span.start - MARGIN), span.start))?.[0] ?? '';
    const after = /[.|]$/.test(exact)
      ? ''
      : text
          .slice(span.end, span.end + MARGIN)
          .split('\n', 1)
          .join('');
    return { exact, wider: before + exact + after };
  }
  return null;
}

function qualifierOf({ qualifier, field }: Claim, article: ArticleText): string | null {
  if (isNoQualifier(qualifier)) return field === 'benchmark' ? null : '';
  return locate(article, qualifier, MAX_LENGTHS.qualifier)?.exact.replace(/\s+/g, ' ') ?? null;
}

/** The fact that a claim amounts to, if its article bears it out. Every string in the fact is the article's own. */
export function validateClaim(claim: Claim, article: ArticleText): ClaimResult {
  const { field } = claim;
  const quote = locate(article, claim.quote, MAX_LENGTHS.quote);
  if (!quote) return { ok: false, reason: 'quote_not_in_article' };

  const parsed = parseValue(field, claim.value);
  if (parsed === null) return { ok: false, reason: 'value_unreadable' };
  const value = valueInQuote(field, parsed, quote.exact);
  if (value === null || valueInQuote(field, parsed, quote.wider) === null) {
    return { ok: false, reason: 'value_not_in_quote' };
  }

  const model = findName(article.text, claim.model) ?? findName(article.title, claim.model);
  if (!model) return { ok: false, reason: 'model_not_named' };
  const qualifier = qualifierOf(claim, article);
  if (qualifier === null) return { ok: false, reason: 'qualifier_not_in_article' };

  return { ok: true, fact: { model, field, qualifier, value, quote: quote.exact } };
}

export function factsAmong(claims: Claim[], article: ArticleText): Fact[] {
  return claims.map((claim) => validateClaim(claim, article)).flatMap((verdict) => (verdict.ok ? [verdict.fact] : []));
}
