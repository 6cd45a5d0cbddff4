/** From the most trusted to the least. */
export const TRUST_TIERS = [
  'system',
  'repo-trusted',
  'owner',
  'self',
  'peer-trusted',
  'internal-authored',
  'external',
  'unclassified',
] as const;

export type TrustTier = (typeof TRUST_TIERS)[number];

interface People {
  roster?: Record<string, string>;
  collaborators?: readonly string[];
}

export function isTrustTier(tier: unknown): tier is TrustTier {
  return TRUST_TIERS.includes(tier as TrustTier);
}

/** Fails closed: true for `external`, `unclassified`, and anything missing or unknown. */
export function isExternalTier(tier: string | null | undefined): boolean {
  return !isTrustTier(tier) || tier === 'external' || tier === 'unclassified';
}

/** A login without its `@` or Reddit's `/u/`, in lower case. */
export function normalizeLogin(login: string): string {
  // Only ASCII is lowered: Unicode lowers the Kelvin sign to "k", which would let it pass for another login.
  const lowered = login.trim().replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return lowered.replace(/^(?:@|\/?u\/)/, '');
}

/**
 * The roster wins, then a collaborator is `repo-trusted`, anyone else `external`, and an empty login `unclassified`.
 * An unknown tier in the roster gives `external`, and a login listed twice gets the lower of its tiers.
 */
export function classifyAuthorTrust(
  login: string | null | undefined,
  { roster, collaborators }: People = {},
): TrustTier {
  const author = normalizeLogin(login ?? '');
  if (!author) return 'unclassified';
  const listed = Object.entries(roster ?? {})
    .filter(([name]) => normalizeLogin(name) === author)
    .map(([, tier]) => (isTrustTier(tier) ? tier : 'external'));
  const lowest = TRUST_TIERS.findLast((tier) => listed.includes(tier));
  return lowest ?? (collaborators?.some((name) => normalizeLogin(name) === author) ? 'repo-trusted' : 'external');
}
