import type { NextAuthOptions } from 'next-auth';
import CredentialsProvider from 'next-auth/providers/credentials';
import { endSession, readClaims, startSession } from '@/lib/auth/sessions';
import { signIn } from '@/lib/auth/sign-in';
import { type Proof, userOfIdentity } from '@/lib/auth/single-sign-on';
import type { SessionClaims } from '@/lib/auth/viewer';
import { isBroadsheetError } from '@/lib/core/errors';
import type { Runtime } from '@/lib/runtime/runtime';
import { ADDRESS_HEADER } from './client-address';
import { hasVerifiedAddress, type OidcProfile, oidcProvider } from './oidc-provider';

declare module 'next-auth' {
  interface User {
    claims?: SessionClaims;
  }
  interface Session {
    claims?: SessionClaims;
  }
}

export const SESSION_DAYS = 30;

/** The cookie holds only who signed in. Whether they still may, and as what, is looked up on each request. */
export function authOptions(runtime: Runtime, userAgent = '', { proof }: { proof?: Proof } = {}): NextAuthOptions {
  const { db, log, settings } = runtime;
  const password = CredentialsProvider({
    credentials: { email: {}, password: {} },
    async authorize(given, { headers }) {
      const attempt = {
        email: String(given?.email),
        password: String(given?.password),
        address: String(headers?.[ADDRESS_HEADER]),
        userAgent,
      };
      // next-auth hands the message of whatever is thrown to the browser.
      const claims = await signIn(db, attempt).catch((error: unknown) => {
        throw isBroadsheetError(error) ? error : new Error('The database is not answering. Try again shortly.');
      });
      return claims && { id: claims.userId, claims };
    },
  });
  return {
    providers: [password, oidcProvider(settings) ?? []].flat(),
    secret: runtime.sessionSecret,
    events: {
      async signOut({ token }) {
        const claims = readClaims(token);
        if (claims) await endSession(db, claims);
      },
    },
    session: { strategy: 'jwt', maxAge: SESSION_DAYS * 86_400 },
    pages: { signIn: '/sign-in', error: '/sign-in', signOut: '/account' },
    logger: {
      // Only the message: the rest can hold tokens.
      error(code, details) {
        const message = details instanceof Error ? details.message : details?.error?.message;
        log[/OAUTH/.test(code) ? 'warn' : 'debug'](
          { code, cause: message },
          'Signing in failed, or a session could not be read',
        );
      },
      warn: () => {},
    },
    callbacks: {
      async signIn({ user, account, profile }) {
        if (account?.provider !== 'oidc') return true;
        const { iss, sub, email, hd, name } = profile as OidcProfile;
        const found = await userOfIdentity(
          runtime,
          {
            issuer: iss,
            subject: sub,
            email,
            isVerified: hasVerifiedAddress(profile as OidcProfile),
            hostedDomain: hd,
            name,
          },
          proof,
        );
        if (typeof found === 'string') return `/sign-in?error=${found}`;
        user.claims = await startSession(db, found, userAgent);
        return true;
      },
      jwt: ({ token, user }) => (user ? { claims: user.claims } : token),
      session: ({ session, token }) => ({ expires: session.expires, claims: readClaims(token) ?? undefined }),
    },
  };
}
