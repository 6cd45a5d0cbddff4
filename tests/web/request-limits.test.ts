import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { chunk, range } from 'es-toolkit';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { RATE_LIMITS } from '@/lib/auth/rate-limit';
import { appFiles } from '../support/routes';
import { PASSWORD, startServer } from '../support/server';

let server;
beforeAll(async () => {
  server = await startServer({ BROADSHEET_TRUSTED_PROXIES: '127.0.0.1' });
  await server.tokenOf('reader');
});
afterAll(() => server.close());

async function send(address, path, { method = 'GET', as = null, headers = {} } = {}) {
  const reply = await server.request(method, path, { as, headers: { 'x-forwarded-for': address, ...headers } });
  return { status: reply.status, headers: reply.headers, text: await reply.text() };
}

async function sendMany(count, address, path) {
  const statuses = [];
  for (const some of chunk(range(count), 25))
    statuses.push(...(await Promise.all(some.map(async () => (await send(address, path)).status))));
  return statuses;
}

async function signIn() {
  const cookiesOf = ({ headers }) =>
    headers
      .getSetCookie()
      .map((cookie) => cookie.replace(/;.*/, ''))
      .join('; ');
  const csrf = await fetch(`${server.url}/api/auth/csrf`);
  const body = new URLSearchParams({ ...(await csrf.json()), email: 'reader@example.org', password: PASSWORD });
  const init = { method: 'POST', body, headers: { cookie: cookiesOf(csrf) }, redirect: 'manual' };
  return cookiesOf(await fetch(`${server.url}/api/auth/callback/credentials`, init));
}

it('limits each section of the site apart, and health too', async () => {
  const { most } = RATE_LIMITS.requestOfSection;
  for (const path of ['/', '/api/health']) {
    expect(new Set(await sendMany(most, '192.0.2.1', path))).toEqual(new Set([200]));
    expect((await send('192.0.2.1', path)).status).toBe(429);
  }
  expect((await send('192.0.2.1', '/api/v1/headlines')).status).toBe(200);
});

it('refuses every page, route, feed and action to a visitor past the limit, and nothing to anybody else', async () => {
  const address = '192.0.2.2';
  const cookie = await signIn();
  await sendMany(RATE_LIMITS.requestAsVisitor.most, address, '/');

  const paths = [...appFiles('page.tsx'), ...appFiles('route.ts')].map(({ path }) => path.replace(/\[.+?\]/g, 'x'));
  expect(paths.length).toBeGreaterThan(50);
  for (const path of paths.filter((one) => one !== '/api/health')) {
    for (const method of ['GET', 'POST']) {
      const { status, headers, text } = await send(address, path, { method });
      expect([status, JSON.parse(text).code], `${method} ${path}`).toEqual([429, 'rate_limited']);
      expect(Number(headers.get('retry-after'))).toBeGreaterThan(0);
    }
  }
  expect((await send(address, '/', { headers: { accept: 'text/html' } })).text).toMatch(/^That is more than/);
  for (const headers of [{ authorization: 'Bearer made-up' }, { cookie: 'next-auth.session-token=made-up' }])
    expect((await send(address, '/', { headers })).status).toBe(429);

  const asApp = { authorization: `GoogleLogin auth=${await server.tokenOf('reader')}` };
  const others = [
    await send(address, '/api/health'),
    await send(address, '/', { headers: { cookie } }),
    await send(address, '/api/v1/headlines', { as: 'reader' }),
    await send(address, '/reader/api/0/user-info', { headers: asApp }),
    await send('192.0.2.3', '/'),
  ];
  expect(others.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
});

it('serves other visitors while one is slow to send its question', async () => {
  const slow = httpRequest(`${server.url}/api/v1/ask`, { method: 'POST', headers: { expect: '100-continue' } });
  await once(slow, 'continue');
  slow.write('{"question":');
  expect((await send('192.0.2.4', '/api/v1/headlines')).status).toBe(200);
  const [reply] = await once(slow.end('"What is new?"}'), 'response');
  expect(reply.resume().statusCode).toBe(200);
});
