// The recursive definitions of RFC 9162, section 2.1, under the RFC's own names.
import { createHash } from 'node:crypto';

const HASH = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();

function largestPowerOfTwoBelow(n) {
  let k = 1;
  while (2 * k < n) k *= 2;
  return k;
}

export function MTH(D) {
  if (D.length === 0) return HASH();
  if (D.length === 1) return HASH(Buffer.of(0), Buffer.from(D[0]));
  const k = largestPowerOfTwoBelow(D.length);
  return HASH(Buffer.of(1), MTH(D.slice(0, k)), MTH(D.slice(k)));
}

export function PATH(m, D) {
  if (D.length === 1) return [];
  const k = largestPowerOfTwoBelow(D.length);
  return m < k ? [...PATH(m, D.slice(0, k)), MTH(D.slice(k))] : [...PATH(m - k, D.slice(k)), MTH(D.slice(0, k))];
}

function SUBPROOF(m, D, b) {
  if (m === D.length) return b ? [] : [MTH(D)];
  const k = largestPowerOfTwoBelow(D.length);
  return m <= k
    ? [...SUBPROOF(m, D.slice(0, k), b), MTH(D.slice(k))]
    : [...SUBPROOF(m - k, D.slice(k), false), MTH(D.slice(0, k))];
}

export const PROOF = (m, D) => SUBPROOF(m, D, true);
