import { sha256 } from '@/lib/core/ids';
import { addressKey } from './address';

/** The same for every spelling of an address. A hash, so that it can outlive an erasure. */
export function urlKeyOf(url: string): string {
  return sha256(addressKey(url));
}
