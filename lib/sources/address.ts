import { getDomain } from 'tldts';
import { BroadsheetError } from '@/lib/core/errors';
import { pattern } from '@/lib/text/patterns';
import { holdsAny, isCredential } from './credentials';

export const MAX_ADDRESS_LENGTH = 2048;

// Only names that never choose what a page shows. `ref` and `source` often do, so they go by their value.
const TRACKING_NAME = pattern`^(utm_\w*|mtm_\w+|pk_(campaign|kwd|source|medium)|mc_[ce]id|_hs(enc|mi)|
  __hs\w+|hsctatracking|(fb|g|d|ms|tw|tt|y)clid|[gw]braid|gad_source|srsltid|igshid|mkt_tok|_ga|_gl|vero_(id|conv)|
  oly_(anon|enc)_id|ref_(src|url)|at_(medium|campaign)|ns_(campaign|mchannel|source)|wt[._]mc(_id)?|xtor|cmpid|ncid|
  ocid|smid|guccounter|guce_referrer\w*)$`;
const TRACKING_PAIR = /^(ref|source|src|via|from)=(rss|atom|feed)(\b|_)/i;

function isTracking(pair: string): boolean {
  return TRACKING_NAME.test(pair.split('=', 1)[0] ?? '') || TRACKING_PAIR.test(pair);
}

/** An http or https address from what a person pasted. */
export function parseAddress(pasted: string): string {
  if (pasted.trim().length > MAX_ADDRESS_LENGTH) throw tooLong();
  const bare = pasted
    .replace(/[\u200b-\u200f\u2060\ufeff]/g, '')
    .trim()
    .replace(/^[<"'`“‘«]+(.*?)[>"'`”’»]+$/s, '$1')
    .trim()
    .replace(/^(feed|rss):(\/\/)?(?=https?:)/i, '')
    .replace(/^((feed|rss):)?\/\//i, 'https://');
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(bare);
  const url = URL.parse(hasScheme ? bare : `https://${bare}`);
  // Without a scheme, any word or number would pass for a host, and any email address for a login.
  const namesHost = hasScheme || /^(localhost|[^\s/@]+\.[^\s/@]+|[\w-]+:\d+|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i.test(bare);
  if (!url || !namesHost || !/^https?:$/.test(url.protocol) || /[\r\n]/.test(bare)) {
    throw new BroadsheetError(
      'invalid_input',
      'That is not a web address. Give one such as https://example.org/feed.xml.',
    );
  }
  if (url.href.length > MAX_ADDRESS_LENGTH) throw tooLong();
  return url.href;
}

function tooLong(): BroadsheetError {
  return new BroadsheetError('invalid_input', `An address can have at most ${MAX_ADDRESS_LENGTH} characters.`);
}

function dropParameters(url: URL, isUnwanted: (pair: string) => boolean): void {
  for (const part of ['search', 'hash'] as const) {
    const pairs = url[part].slice(1).split('&');
    const kept = pairs.filter((pair) => !isUnwanted(pair));
    if (kept.length < pairs.length) url[part] = kept.join('&');
  }
}

/** The address without tracking parameters. The other parameters keep their order and spelling. */
export function withoutTracking(address: string): string {
  const url = URL.parse(address);
  if (!url) return address;
  dropParameters(url, isTracking);
  url.hash = url.hash.replace(/:~:.*/s, '').replace(/^#$/, '');
  return url.href;
}

/** One spelling for each byte. Bytes, not characters, since older sites do not use UTF-8. */
function respell(part: string): string {
  return encodeURIComponent(
    part.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
  );
}

/** Equal for all spellings of one address. For comparing, never for fetching or showing. */
export function addressKey(address: string): string {
  const url = URL.parse(withoutTracking(address));
  if (!url) return address;
  // Two people's folders of one name are two mailboxes.
  if (/^imaps?:$/.test(url.protocol)) return url.href;
  const host = url.hostname.replace(/^www\.|\.$/g, '') + (url.port && `:${url.port}`);
  const segments = url.pathname.split('/').map(respell);
  while (segments.at(-1) === '') segments.pop();
  const pairs = url.search.slice(1).replaceAll('+', '%20').split('&').filter(Boolean);
  const query = pairs
    .map((pair) => pair.split('=').map(respell).join('='))
    .sort()
    .join('&');
  return host + segments.join('/') + (query && `?${query}`) + (url.hash && `#${respell(url.hash.slice(1))}`);
}

/** All that anyone but an admin may see of a source's address: a secret in a path may look like a word. */
export function originOf(address: string): string {
  const url = URL.parse(address);
  return url?.host ? `${url.protocol}//${url.host}/` : '';
}

/** The address without its login, and without parameters that are named like a key. One that has neither keeps its spelling. */
export function withoutCredentials(address: string): string {
  const url = URL.parse(address);
  if (!url) return address;
  const whole = url.href;
  url.username = '';
  url.password = '';
  dropParameters(url, isCredential);
  return url.href === whole ? address : url.href;
}

/** A link without its source's `keys`. Where one is in its path, only the origin is left. */
export function withoutKeys(address: string, keys: readonly string[]): string {
  const url = URL.parse(address);
  if (!url || !holdsAny(address, keys)) return address;
  dropParameters(url, (pair) => holdsAny(pair, keys));
  return holdsAny(url.href, keys) ? originOf(address) : url.href;
}

/** The address without its login, query and fragment. Its path may still be a secret. */
export function publicAddress(address: string): string {
  const url = URL.parse(address);
  return url ? url.origin + url.pathname : '';
}

/** Whether an address is a source's own, or that of a folder which holds it, however its host is spelled. */
export function leadsToPathOf(address: string, source: string): boolean {
  const { pathname } = new URL(address);
  return pathname !== '/' && siteOf(address) === siteOf(source) && new URL(source).pathname.startsWith(pathname);
}

/** The registrable domain, or the host where there is none. Each blog on a shared host is a site of its own. */
export function siteOf(address: string): string {
  const host = URL.parse(address)?.hostname ?? address;
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

/** What a watched page is known by. It keeps the short, plain parameters that choose a page, and none that could be a key. */
export function withoutSecrets(address: string): string {
  const isPlain = ([name, value]: string[]): boolean =>
    pattern`^(?:id|p|page|pageid|tab|view|lang|hl|locale|region|currency|category|topic|
    tag|type|section|version|v|product|model|plan|sort|title|year)$`.test(name ?? '') &&
    /^[\w .-]{0,24}$/.test(value ?? '');
  const kept = new URLSearchParams([...(URL.parse(address)?.searchParams ?? [])].filter(isPlain));
  return publicAddress(address) + (kept.size > 0 ? `?${kept}` : '');
}
