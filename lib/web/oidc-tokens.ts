import type { TokenEndpointHandler } from 'next-auth/providers/oauth';

type Exchange = NonNullable<TokenEndpointHandler['request']>;
type Client = Parameters<Exchange>[0]['client'];

/** Each is checked against a key that the provider publishes. None has a shared secret. */
const ALGORITHMS = ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512', 'ES256', 'ES384', 'ES512', 'EdDSA'];

function algorithmOf(idToken = ''): string {
  const [header = ''] = idToken.split('.');
  const { alg } = JSON.parse(Buffer.from(header, 'base64url').toString() || '{}') as { alg?: string };
  if (!alg || !ALGORITHMS.includes(alg))
    throw new Error(`The provider must give an ID token that is signed with one of ${ALGORITHMS.join(', ')}.`);
  return alg;
}

/**
 * The library checks an ID token against one algorithm, named beforehand, and a provider's list does not say which it
 * will use. So the tokens are fetched first, and then a client for their algorithm makes all its usual checks on them.
 */
export const exchangeCode: Exchange = async ({ client, params, checks, provider: { callbackUrl } }) => {
  if (!checks.state || params.state !== checks.state) throw new Error('This sign-in was not begun in this browser.');
  const tokens = await client.grant({
    grant_type: 'authorization_code',
    code: params.code,
    redirect_uri: callbackUrl,
    code_verifier: checks.code_verifier,
  });
  const IssuersClient = client.issuer.Client as new (metadata: Client['metadata']) => Client;
  const checker = new IssuersClient({ ...client.metadata, id_token_signed_response_alg: algorithmOf(tokens.id_token) });
  // A code can be exchanged only once.
  checker.grant = async () => tokens;
  // The library keeps its tolerance for a wrong clock under a symbol.
  for (const symbol of Object.getOwnPropertySymbols(client)) Reflect.set(checker, symbol, Reflect.get(client, symbol));
  return { tokens: await checker.callback(callbackUrl, params, checks) };
};
