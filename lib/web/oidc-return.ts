import type { NextRequest } from 'next/server';
import type { Proof } from '@/lib/auth/single-sign-on';
import type { Settings } from '@/lib/core/settings';
import { LINK_COOKIE, OWN_ACCOUNT } from './link-cookie';
import { signedInPerson } from './session';

/** A session counts only if its holder asked to link, so that nobody joins an account that was left signed in by chance. */
async function proofOf({ cookies }: NextRequest): Promise<Proof | undefined> {
  const wish = cookies.get(LINK_COOKIE)?.value;
  if (wish !== OWN_ACCOUNT) return wish ? { invitation: wish } : undefined;
  const person = await signedInPerson();
  return person ? { userId: person.id } : undefined;
}

/** What is needed to take a person back from their provider. Other requests need nothing. */
export async function oidcReturn(request: NextRequest, settings: Settings): Promise<{ proof?: Proof }> {
  if (!settings.BROADSHEET_OIDC_ISSUER || !request.nextUrl.pathname.endsWith('/callback/oidc')) return {};
  return { proof: await proofOf(request) };
}
