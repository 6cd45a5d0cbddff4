import { MAX_ADDRESS_LENGTH, publicAddress } from '../address';

/** An http or https address for a link, or null. It never inherits the base's query or password. */
export function resolveLink(link: string | null | undefined, base: string): string | null {
  if (!link?.trim()) return null;
  // Publishers leave the scheme off, and never mean a folder of that name.
  const url = URL.parse(link.trim().replace(/^www\./i, 'https://www.'), publicAddress(base) || undefined);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return null;
  Object.assign(url, { username: '', password: '' });
  return url.href.length <= MAX_ADDRESS_LENGTH ? url.href : null;
}
