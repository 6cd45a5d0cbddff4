import { sha256 } from '@/lib/core/ids';
import { addressKey } from './address';

/** The same for every spelling of an address. A hash, so that it can outlive an erasure. */
export function urlKeyOf(url: string): string {
  return sha256(addressKey(url));
}

/** Enough of an address's key to know a link by. */
export const linkKeyOf = (urlKey: string): string => urlKey.slice(0, 12);
