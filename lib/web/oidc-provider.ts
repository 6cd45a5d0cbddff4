import type { OAuthConfig } from 'next-auth/providers/oauth';
import { z } from 'zod';
import type { Settings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';

export interface OidcProfile {
  iss: string;
  sub: string;
  email?: string;
  email_verified?: boolean | string;
  /** Entra's sign that the address is at a domain which its owner has verified. */
  xms_edov?: boolean | string | number;
  /** Google's sign that an organisation at this domain manages the account. */
  hd?: string;
  name?: string;
}

const TIMEOUT = 15 * SECOND;
/** In order of preference. None of them has a shared secret. */
const ALGORITHMS = ['RS256', 'ES256', 'ES384', 'ES512', 'PS256', 'RS384', 'RS512', 'EdDSA'];

const discoveryUrl = (issuer: string): string => `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;

export const hasVerifiedAddress = ({ email_verified, xms_edov }: OidcProfile): boolean =>
  ['true', '1'].includes(String(email_verified ?? xms_edov).toLowerCase());

/** The library must be told beforehand how the ID token is signed. If the provider cannot be read, it reports that itself. */
export async function signingAlgorithm({ BROADSHEET_OIDC_ISSUER: issuer = '' }: Settings): Promise<string | undefined> {
  const described: unknown = await fetch(discoveryUrl(issuer), { signal: AbortSignal.timeout(TIMEOUT) })
    .then((reply) => reply.json())
    .catch(() => null);
  const offered = z.object({ id_token_signing_alg_values_supported: z.array(z.string()) }).safeParse(described).data;
  return ALGORITHMS.find((name) => offered?.id_token_signing_alg_values_supported.includes(name));
}

export function oidcProvider(
  {
    BROADSHEET_OIDC_ISSUER: issuer,
    BROADSHEET_OIDC_CLIENT_ID: clientId,
    BROADSHEET_OIDC_CLIENT_SECRET: clientSecret,
  }: Settings,
  algorithm = 'RS256',
): OAuthConfig<OidcProfile> | null {
  if (!issuer || !clientId) return null;
  return {
    id: 'oidc',
    name: 'Single sign-on',
    type: 'oauth',
    wellKnown: discoveryUrl(issuer),
    client: { id_token_signed_response_alg: algorithm },
    clientId,
    clientSecret,
    idToken: true,
    checks: ['pkce', 'state', 'nonce'],
    authorization: { params: { scope: 'openid email profile' } },
    httpOptions: { timeout: TIMEOUT },
    userinfo: {
      // A provider need not put the address, or whether it is verified, in the ID token. The library holds both answers to one subject.
      async request({ client, tokens }) {
        const set = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const claims = set.claims();
        const isComplete = claims.email && (claims.email_verified ?? claims.xms_edov) !== undefined;
        if (isComplete || !client.issuer.metadata.userinfo_endpoint) return claims;
        return { name: claims.name, ...(await client.userinfo(set)), iss: claims.iss, sub: claims.sub, hd: claims.hd };
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  };
}
