import { createHmac, generateKeyPairSync, sign } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { proxyFor } from '@/lib/fetch/proxy-agent';
import { oidcProvider } from '@/lib/web/oidc-provider';
import { serve } from '../support/site';

// next-auth does not export the handler that its route calls.
const require = createRequire(import.meta.url);
const { AuthHandler } = require(join(dirname(require.resolve('next-auth')), 'core/index.js'));

const newKey = () => generateKeyPairSync('ec', { namedCurve: 'P-256' });
const KEY = newKey();
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const signedWith = (key) => (text) => sign('sha256', Buffer.from(text), { key, dsaEncoding: 'ieee-p1363' });

/** Signs in at a provider that offers RS256 first, and gives the subject that was let in. Behind a proxy, only that knows its name. */
async function signIn({ alg = 'ES256', signature = signedWith(KEY.privateKey), claims, state, isProxied } = {}) {
  const sent = {};
  const server = await serve((request, response) => {
    const now = Math.floor(Date.now() / 1000);
    const person = { sub: 'ada', email: 'ada@team.example', email_verified: true };
    const body = { iss: issuer, aud: 'desk', iat: now, exp: now + 60, nonce: sent.nonce, ...person };
    const unsigned = `${encoded({ alg })}.${encoded({ ...body, ...claims })}`;
    const answers = {
      '/.well-known/openid-configuration': {
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
        id_token_signing_alg_values_supported: ['RS256', 'ES256', 'HS256'],
      },
      '/keys': { keys: [KEY.publicKey.export({ format: 'jwk' })] },
      '/token': { access_token: 'a', id_token: `${unsigned}.${signature(unsigned).toString('base64url')}` },
    };
    response.end(JSON.stringify(answers[new URL(request.url, issuer).pathname]));
  });
  onTestFinished(server.close);
  const issuer = isProxied ? 'http://id.invalid' : server.url;
  let subject = null;
  const options = () => ({
    secret: 'a session secret',
    logger: { error() {}, warn() {} },
    callbacks: { signIn: ({ profile }) => Boolean((subject = profile.sub)) },
    providers: [
      oidcProvider({
        BROADSHEET_OIDC_ISSUER: issuer,
        BROADSHEET_OIDC_CLIENT_ID: 'desk',
        BROADSHEET_OIDC_CLIENT_SECRET: 'a client secret',
        HTTP_PROXY: isProxied ? server.url : undefined,
      }),
    ],
  });
  const cookies = {};
  async function call(request) {
    const reply = await AuthHandler({ options: options(), req: { headers: {}, query: {}, cookies, ...request } });
    for (const { name, value } of reply.cookies ?? []) cookies[name] = value;
    return reply;
  }
  const { body } = await call({ action: 'csrf', method: 'GET' });
  const asked = new URL((await call({ action: 'signin', providerId: 'oidc', method: 'POST', body })).redirect)
    .searchParams;
  sent.nonce = asked.get('nonce');
  const query = { code: 'a code', state: state ?? asked.get('state') };
  await call({ action: 'callback', providerId: 'oidc', method: 'GET', query });
  return subject;
}

it('takes an ID token signed with ES256 from a provider that offers RS256', async () => {
  expect(await signIn()).toBe('ada');
});

it('reaches the provider through the proxy', async () => {
  expect(await signIn({ isProxied: true })).toBe('ada');
});

it("allows for a provider's clock that is a few seconds ahead", async () => {
  expect(await signIn({ claims: { nbf: Math.floor(Date.now() / 1000) + 8 } })).toBe('ada');
});

it.each([
  ['no signature', { alg: 'none', signature: () => Buffer.alloc(0) }],
  [
    'the shared secret',
    { alg: 'HS256', signature: (text) => createHmac('sha256', 'a client secret').update(text).digest() },
  ],
  ['another key', { signature: signedWith(newKey().privateKey) }],
  ['another nonce', { claims: { nonce: 'other' } }],
  ['another audience', { claims: { aud: 'other' } }],
  ['another state', { state: 'other' }],
])('refuses a sign-in with %s', async (_, change) => {
  expect(await signIn(change)).toBeNull();
});

it.each([
  ['id.example', 'other.example, d.example', true],
  ['id.example', 'id.example:8443', true],
  ['id.example', 'id.example:443', false],
  ['id.team.example', '.team.example', false],
  ['id.example', '*', false],
  ['127.0.0.1', '', false],
])('for %s with NO_PROXY=%s, uses the proxy: %s', (host, NO_PROXY, isUsed) => {
  const settings = { HTTPS_PROXY: 'http://proxy.example', NO_PROXY };
  expect(Boolean(proxyFor(settings, { host, port: 443, secureEndpoint: true }))).toBe(isUsed);
});
