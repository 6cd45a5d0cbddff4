import { getServerSession } from 'next-auth';
import { headers } from 'next/headers';
import { cache } from 'react';
import { personOfSession, type SignedIn } from '@/lib/auth/viewer';
import { getRuntime } from '@/lib/runtime/runtime';
import { authOptions } from './auth-options';
import { ADDRESS_HEADER } from './client-address';

export const signedInPerson = cache(async (): Promise<SignedIn | null> => {
  if (!(await headers()).get('cookie')?.includes('session-token')) return null;
  const runtime = getRuntime();
  const session = await getServerSession(authOptions(runtime));
  return session?.claims ? personOfSession(runtime.db, session.claims) : null;
});

export async function callerAddress(): Promise<string> {
  return (await headers()).get(ADDRESS_HEADER) ?? '';
}
