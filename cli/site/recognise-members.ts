import type { IncomingHttpHeaders } from 'node:http';
import { getToken, type GetTokenParams } from 'next-auth/jwt';
import { readClaims } from '@/lib/auth/sessions';
import { type Person, personOfSession, personOfToken } from '@/lib/auth/viewer';
import { sha256 } from '@/lib/core/ids';
import { MINUTE } from '@/lib/core/time';
import type { Runtime } from '@/lib/runtime/runtime';

const TOKEN = /^(?:Bearer\s+|GoogleLogin auth=)(\S+)/i;
const SESSION_COOKIE = /([\w-]*next-auth\.session-token)=([^;]+)/;

async function personOfCookie({ db, sessionSecret }: Runtime, name: string, value: string): Promise<Person | null> {
  const req = { headers: {}, cookies: { [name]: value } } as GetTokenParams['req'];
  const claims = readClaims(await getToken({ req, secret: sessionSecret, cookieName: name }));
  return claims && personOfSession(db, claims);
}

/**
 * Tells whose limits a request counts against, and grants nothing: each route and page checks access for itself. So a
 * good token or cookie can be remembered for a minute. Whoever sends a bad one is a visitor.
 */
export function recogniseMembers(runtime: Runtime): (headers: IncomingHttpHeaders) => Promise<Person | null> {
  const remembered = new Map<string, Person>();
  setInterval(() => remembered.clear(), MINUTE).unref();

  return async ({ authorization = '', cookie = '' }) => {
    const token = TOKEN.exec(authorization)?.[1];
    const [, name = '', session = ''] = SESSION_COOKIE.exec(cookie) ?? [];
    if (!token && !session) return null;
    const key = sha256(token ?? session);
    const lookUp = (): Promise<Person | null> =>
      token ? personOfToken(runtime.db, token) : personOfCookie(runtime, name, session);
    const person = remembered.get(key) ?? (await lookUp().catch(() => null));
    if (person) remembered.set(key, person);
    return person;
  };
}
