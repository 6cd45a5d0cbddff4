import { getToken } from 'next-auth/jwt';
import { headers } from 'next/headers';
import { NextRequest } from 'next/server';
import { cache } from 'react';
import { personOfSession, type SessionClaims, type SignedIn } from '@/lib/auth/viewer';
import { getRuntime } from '@/lib/runtime/runtime';
import { ADDRESS_HEADER } from './client-address';

export const signedInPerson = cache(async (): Promise<SignedIn | null> => {
  const cookie = (await headers()).get('cookie');
  if (!cookie?.includes('session-token')) return null;
  // It is given the cookie alone, since it would take an Authorization header for one too.
  const token = await getToken({ req: new NextRequest('http://localhost', { headers: { cookie } }) });
  return token?.claims ? personOfSession(getRuntime().db, token.claims as SessionClaims) : null;
});

export async function callerAddress(): Promise<string> {
  return (await headers()).get(ADDRESS_HEADER) ?? '';
}
