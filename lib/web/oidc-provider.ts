import type { OAuthConfig } from 'next-auth/providers/oauth';
import type { Settings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';

export interface OidcProfile {
  iss: string;
  sub: string;
  email?: string;
  email_verified?: boolean | string;
  name?: string;
}

export function oidcProvider({
  BROADSHEET_OIDC_ISSUER: issuer,
  BROADSHEET_OIDC_CLIENT_ID: clientId,
  BROADSHEET_OIDC_CLIENT_SECRET: clientSecret,
}: Settings): OAuthConfig<OidcProfile> | null {
  if (!issuer || !clientId) return null;
  return {
    id: 'oidc',
    name: 'Single sign-on',
    type: 'oauth',
    wellKnown: `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
    clientId,
    clientSecret,
    idToken: true,
    checks: ['pkce', 'state', 'nonce'],
    authorization: { params: { scope: 'openid email profile' } },
    httpOptions: { timeout: 15 * SECOND },
    userinfo: {
      // A provider need not put the address in the ID token. The library holds both answers to one subject.
      async request({ client, tokens }) {
        const set = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const claims = set.claims();
        return claims.email ? claims : { ...(await client.userinfo(set)), iss: claims.iss, sub: claims.sub };
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  };
}
