import type { OAuthConfig } from 'next-auth/providers/oauth';
import type { Settings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import { ProxyAgent } from '@/lib/fetch/proxy-agent';
import { exchangeCode } from './oidc-tokens';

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

const discoveryUrl = (issuer: string): string => `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;

export const hasVerifiedAddress = ({ email_verified, xms_edov }: OidcProfile): boolean =>
  ['true', '1'].includes(String(email_verified ?? xms_edov).toLowerCase());

export function oidcProvider(settings: Settings): OAuthConfig<OidcProfile> | null {
  const {
    BROADSHEET_OIDC_ISSUER: issuer,
    BROADSHEET_OIDC_CLIENT_ID: clientId,
    BROADSHEET_OIDC_CLIENT_SECRET: clientSecret,
  } = settings;
  if (!issuer || !clientId) return null;
  return {
    id: 'oidc',
    name: 'Single sign-on',
    type: 'oauth',
    wellKnown: discoveryUrl(issuer),
    clientId,
    clientSecret,
    idToken: true,
    checks: ['pkce', 'state', 'nonce'],
    authorization: { params: { scope: 'openid email profile' } },
    httpOptions: { timeout: TIMEOUT, agent: new ProxyAgent(settings) },
    token: { request: exchangeCode },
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
