import type { NextAuthOptions } from 'next-auth';
import CredentialsProvider from 'next-auth/providers/credentials';
import { signIn } from '@/lib/auth/sign-in';
import type { SessionClaims } from '@/lib/auth/viewer';
import { isBroadsheetError } from '@/lib/core/errors';
import type { Runtime } from '@/lib/runtime/runtime';
import { ADDRESS_HEADER } from './client-address';

declare module 'next-auth' {
  interface User {
    claims: SessionClaims;
  }
  interface Session {
    claims?: SessionClaims;
  }
}

export const SESSION_DAYS = 30;

/** The cookie holds only who signed in. Whether they still may, and as what, is looked up on each request. */
export function authOptions({ db, log }: Runtime): NextAuthOptions {
  const password = CredentialsProvider({
    credentials: { email: {}, password: {} },
    async authorize(given, { headers }) {
      const attempt = {
        email: String(given?.email),
        password: String(given?.password),
        address: String(headers?.[ADDRESS_HEADER]),
      };
      // next-auth hands the message of whatever is thrown to the browser.
      const claims = await signIn(db, attempt).catch((error: unknown) => {
        throw isBroadsheetError(error) ? error : new Error('The database is not answering. Try again shortly.');
      });
      return claims && { id: claims.userId, claims };
    },
  });
  return {
    providers: [password],
    session: { strategy: 'jwt', maxAge: SESSION_DAYS * 86_400 },
    pages: { signIn: '/sign-in', error: '/sign-in', signOut: '/account' },
    logger: { error: (code) => log.debug({ code }, 'A session could not be read'), warn: () => {} },
    callbacks: {
      jwt: ({ token, user }) => (user ? { claims: user.claims } : token),
      session: ({ session, token }) => ({ expires: session.expires, claims: token.claims as SessionClaims }),
    },
  };
}
