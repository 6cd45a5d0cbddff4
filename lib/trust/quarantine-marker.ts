/** Matches each marker, with its domain (or `[REDACTED_NAME]`) as group 1. Use it with `matchAll`, `replace` or `split`. */
export const QUARANTINE_MARKER = /\[QUARANTINED_URL: (\[REDACTED_NAME\]|(?!www\.)[a-z0-9._:-]{1,253})\]/g;

const MAX_DOMAIN_LENGTH = 253;

export function quarantineMarker(domain: string): string {
  return `[QUARANTINED_URL: ${domain}]`;
}

/** The host that a browser would contact, without `www.`. It stays in punycode, so a look-alike shows as one. */
export function domainOf(url: string): string {
  const host = URL.canParse(url) ? new URL(url).hostname.toLowerCase() : '';
  const plain = host.replace(/[^a-z0-9._:-]/g, '').slice(-MAX_DOMAIN_LENGTH);
  return plain.replace(/^(?:www\.)+|\.$/g, '') || 'unknown';
}

/** For text that leaves the site, where a marker would mean nothing. */
export function withoutMarkers<T extends string>(text: T): T {
  return text.replace(QUARANTINE_MARKER, '(link removed)').replaceAll('[REDACTED_NAME]', '(name removed)') as T;
}
