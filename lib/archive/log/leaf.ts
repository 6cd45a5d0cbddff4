// What a leaf says. Checkpoints that people keep rest on these bytes, so a change needs a new first line. Pure.
import { sha256 } from '@/lib/core/ids';

const FIRST_LINE = 'broadsheet-log v1';
/** In the order in which they are written. */
const FIELDS = ['kind', 'original', 'seen', 'address', 'details', 'erased', 'logged-later'] as const;

export type LeafKind = 'sighting' | 'erasure';
export type Leaf = Partial<Record<(typeof FIELDS)[number], string>>;

/** Times are in milliseconds. */
export interface LoggedSighting {
  uid: string;
  seenAt: number;
  erasedAt: number | null;
  /** A hash of all else that is stored about it. */
  details: string;
}

export function formatLeaf(leaf: Leaf): string {
  const lines = FIELDS.flatMap((field) => (leaf[field] ? [`${field} ${leaf[field]}`] : []));
  return `${[FIRST_LINE, ...lines].join('\n')}\n`;
}

/** Null unless it is just what `formatLeaf` would write. */
export function parseLeaf(text: string): Leaf | null {
  const leaf: Leaf = Object.fromEntries(text.split('\n').map((line) => line.split(' ')));
  return formatLeaf(leaf) === text ? leaf : null;
}

/** The salt that evidence gives away. It does not open the details, whose address may hold a key. */
export const addressSaltOf = (salt: string): string => sha256(`address ${salt}`);

export const saltedHash = (salt: string, text: string): string => sha256(salt + text);

/** A time that was tampered with may be none. */
const timeOf = (milliseconds: number): string => new Date(milliseconds).toJSON() ?? 'never';

/** A sighting that was erased before it was logged has no `salted`. */
export function leafOf(
  kind: LeafKind,
  { uid, seenAt, erasedAt, details }: LoggedSighting,
  salted: { salt: string; address: string } | null,
): Leaf {
  const common = { kind, original: uid, seen: timeOf(seenAt) };
  if (kind === 'erasure') return { ...common, erased: timeOf(erasedAt ?? NaN) };
  if (!salted) return common;
  return {
    ...common,
    address: saltedHash(addressSaltOf(salted.salt), salted.address),
    details: saltedHash(salted.salt, details),
  };
}
