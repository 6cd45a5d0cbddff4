import { compileDenylist, findNames, nameInDomain, REDACTED_NAME, type Denylist } from './denylist';
import { replaceSpans } from './fold';
import { QUARANTINE_MARKER, quarantineMarker } from './quarantine-marker';
import { detectSignals, type Signal } from './signals';
import { isExternalTier } from './tiers';
import { splitAtUrls } from './urls';

declare const sanitized: unique symbol;

/** Text that has been through the sanitizer. Only lib/trust can make one. */
export type SanitizedText = string & { readonly [sanitized]: true };

/** What was taken out. It holds the very text that readers must not see, so never show, index or prompt it. */
export type Redaction = { kind: 'url'; url: string; domain: string } | { kind: 'name'; name: string };

export interface SanitizeOptions {
  tier: string | null | undefined;
  productNameDenylist?: readonly string[];
}

export interface SanitizeResult {
  sanitized: SanitizedText;
  /** Addresses in order, then names in order. */
  redactions: Redaction[];
  signals: Signal[];
  wasModified: boolean;
}

/** For text read back from the database, which was sanitized before it was stored. It checks nothing. */
export function asSanitized(text: string): SanitizedText {
  return text as SanitizedText;
}

/** For words that belong to no source, such as a reader's question or a model's sentence. */
export function asOutsider(text: string): SanitizedText {
  return sanitizeContent(text, { tier: 'external' }).sanitized;
}

/** Puts sanitized texts among words of our own. Any other text does not compile. */
export function composed(ours: TemplateStringsArray, ...parts: (SanitizedText | number)[]): SanitizedText {
  return asSanitized(String.raw({ raw: ours }, ...parts));
}

export function joined(parts: readonly SanitizedText[], separator: ' ' | '\n' | ', '): SanitizedText {
  return asSanitized(parts.join(separator));
}

/**
 * Trusted or empty content passes through. Otherwise each URL becomes `[QUARANTINED_URL: domain]`, after a link's
 * words, and each denylisted name becomes `[REDACTED_NAME]`. Signals are reported and left in place.
 * Sanitizing the result again changes nothing.
 */
export function sanitizeContent(content: string, { tier, productNameDenylist = [] }: SanitizeOptions): SanitizeResult {
  if (!content || !isExternalTier(tier)) {
    return { sanitized: asSanitized(content), redactions: [], signals: [], wasModified: false };
  }
  const denylist = compileDenylist(productNameDenylist);
  const redactions: Redaction[] = [];
  const withoutUrls = quarantineUrls(content, denylist, redactions);
  const text = redactNames(withoutUrls, denylist, redactions);
  return {
    sanitized: asSanitized(text),
    redactions,
    signals: detectSignals(withoutUrls),
    wasModified: text !== content,
  };
}

function quarantineUrls(text: string, denylist: Denylist, redactions: Redaction[]): string {
  const pieces = splitAtUrls(text).map((piece) => {
    if (typeof piece === 'string') return piece;
    const domain = nameInDomain(piece.domain, denylist) ? REDACTED_NAME : piece.domain;
    redactions.push({ kind: 'url', url: piece.url, domain });
    return quarantineMarker(domain);
  });
  return pieces.join('');
}

// Our markers' own words are spared, even if "URL" or "name" is on the list.
function redactNames(text: string, denylist: Denylist, redactions: Redaction[]): string {
  const inProse = (prose: string): string => {
    const matches = findNames(prose, denylist);
    for (const { name } of matches) redactions.push({ kind: 'name', name });
    return replaceSpans(prose, matches, REDACTED_NAME);
  };
  // An author can type a marker too, with any domain in it.
  const inMarker = (domain: string): string => {
    const name = domain === REDACTED_NAME ? undefined : nameInDomain(domain, denylist);
    if (name) redactions.push({ kind: 'name', name });
    return quarantineMarker(name ? REDACTED_NAME : domain);
  };
  return text
    .split(QUARANTINE_MARKER)
    .map((piece, index) => (index % 2 ? inMarker(piece) : piece.split(REDACTED_NAME).map(inProse).join(REDACTED_NAME)))
    .join('');
}
