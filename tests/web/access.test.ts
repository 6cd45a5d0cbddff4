import { readFileSync } from 'node:fs';
import { uniq } from 'es-toolkit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROUTES } from '@/app/api/v1/routes';
import { ROLES } from '@/lib/auth/roles';
import { operationsOf } from '@/lib/web/openapi';
import { announcement } from '../support/reviewing';
import { appFiles, sourceFiles } from '../support/routes';
import { startServer } from '../support/server';
import { lone } from '../support/stories';

const pages = await Promise.all(
  appFiles('page.tsx').map(async ({ file, path }) => ({
    method: 'GET',
    path,
    access: (await import(file)).default.access,
  })),
);
const routes = (
  await Promise.all(
    appFiles('route.ts').map(async ({ file, path }) =>
      Object.entries(await import(file)).map(([method, { spec }]) => ({ method, path, access: spec?.access })),
    ),
  )
).flat();
const actions = (
  await Promise.all(
    appFiles('actions.ts').map(async ({ file, path }) =>
      Object.entries(await import(file)).map(([name, { access }]) => ({ path: `${path} ${name}`, access })),
    ),
  )
).flat();
const all = [...pages, ...routes, ...actions];

it('has every page, route and action declare who may call it', () => {
  expect(Math.min(pages.length, routes.length, actions.length)).toBeGreaterThan(20);
  expect(all.filter(({ access }) => !['everyone', 'anyone', ...ROLES].includes(access))).toEqual([]);
  const withActions = ['app', 'components', 'lib']
    .flatMap(sourceFiles)
    .filter((file) => /['"]use server['"]/.test(readFileSync(file, 'utf8')));
  expect(withActions.sort()).toEqual(
    appFiles('actions.ts')
      .map(({ file }) => file)
      .sort(),
  );
});

it('leaves only signing in, secret links, health and security open in private mode', () => {
  expect(uniq(all.filter(({ access }) => access === 'everyone').map(({ path }) => path)).sort()).toEqual([
    '/ askForReset',
    '/ redeem',
    '/.well-known/security.txt',
    '/accounts/ClientLogin',
    '/alerts leave',
    '/api/auth/[...nextauth]',
    '/api/health',
    '/api/unsubscribe/[secret]',
    '/api/v1/[...unknown]',
    '/feeds/following/[secret]',
    '/join/[secret]',
    '/reader/api/0/[...call]',
    '/reader/atom/[...call]',
    '/security',
    '/security tryText',
    '/setup/[secret]',
    '/sign-in',
    '/sign-in/forgot',
    '/unsubscribe/[secret]',
  ]);
});

it('keeps decisions for signed-in reviewers, and gives them no route', () => {
  expect(uniq(actions.filter(({ path }) => path.startsWith('/review ')).map(({ access }) => access))).toEqual([
    'reviewer',
  ]);
  expect(routes.filter(({ method, path }) => /proposal|capabilit|review/.test(path) && method !== 'GET')).toEqual([]);
});

it('has every API route in the reference', () => {
  const documented = operationsOf(ROUTES).map(
    ({ method, path }) => `${method} /api/v1${path.replace('{', '[').replace('}', ']')}`,
  );
  expect(documented.sort()).toEqual(
    routes
      .filter(({ path }) => /^\/api\/v1\/(?!\[\.|openapi)/.test(path))
      .map(({ method, path }) => `${method} ${path}`)
      .sort(),
  );
});

describe('a private desk behind HTTPS', () => {
  let server;
  let ids;
  beforeAll(async () => {
    server = await startServer({
      BROADSHEET_PRIVATE: 'true',
      BROADSHEET_PUBLIC_URL: 'https://desk.example',
      BROADSHEET_SECURITY_CONTACT: 'security@desk.example',
    });
    await server.import([
      lone('Quillwort', 'quillwort'),
      announcement('Quillwort 2', 'Quillwort 2 has a context window of 8K tokens.'),
    ]);
    const [article] = (await server.api('GET', '/articles')).items;
    const [{ id: entity }] = (await server.api('GET', '/entities?q=quillwort')).items;
    ids = {
      entities: entity,
      labs: entity,
      capabilities: entity,
      articles: article.id,
      stories: article.storyId,
      threads: article.storyId,
      archive: article.archiveUid,
      sources: article.sourceId,
      ask: (await server.api('POST', '/ask', { question: 'quillwort' })).id,
    };
  });
  afterAll(() => server.close());
  const filled = (path) => path.replace(/(\w+)\/\[[\w.]+\]/, (_, kind) => `${kind}/${ids[kind] ?? 'none'}`);

  it('tells a visitor nothing, by any page, feed or route', async () => {
    for (const { method, path, access } of [...pages, ...routes]) {
      for (const headers of [{}, { rsc: '1' }]) {
        const reply = await server.request(method, `${filled(path)}?q=quill`, { as: null, headers });
        expect(await reply.text(), path).not.toMatch(/quillwort/i);
        if (access !== 'everyone' && !headers.rsc) expect([307, 401], path).toContain(reply.status);
        if (reply.status === 200 && !path.includes('nextauth'))
          expect(reply.headers.get('cache-control'), path).toContain('no-store');
      }
    }
  });

  it('refuses each route to the role below its own', async () => {
    for (const { method, path, access } of routes.filter((route) => ['reviewer', 'admin'].includes(route.access))) {
      expect((await server.request(method, filled(path), { as: ROLES[ROLES.indexOf(access) - 1] })).status, path).toBe(
        403,
      );
    }
  });

  it('gives what its OpenAPI document promises', async () => {
    const { paths } = await server.api('GET', '/openapi.json');
    expect(paths['/search'].get.parameters).toContainEqual(expect.objectContaining({ name: 'q', required: true }));
    for (const { path, gives } of operationsOf(ROUTES).filter(
      (operation) => operation.method === 'GET' && operation.gives?.safeParse,
    )) {
      const query = path === '/archive/consistency' ? 'from=1&to=2' : 'q=quillwort';
      const body = await server.api('GET', `${filled(path.replace('{', '[').replace('}', ']'))}?${query}`);
      expect(gives.safeParse(body).error, path).toBeUndefined();
    }
  });

  it('sends a policy with a fresh nonce that each script carries, and secure cookies', async () => {
    const [first, second] = [await fetch(`${server.url}/security`), await fetch(`${server.url}/security`)];
    const nonceOf = ({ headers }) => /script-src 'nonce-([^']+)'/.exec(headers.get('content-security-policy'))[1];
    expect(nonceOf(first)).not.toBe(nonceOf(second));
    expect(uniq((await first.text()).match(/<script[^>]*>/g).map((tag) => tag.includes(nonceOf(first))))).toEqual([
      true,
    ]);
    expect(first.headers.get('strict-transport-security')).toBeTruthy();
    expect((await fetch(`${server.url}/api/auth/csrf`)).headers.get('set-cookie')).toMatch(
      /^__Host-.*HttpOnly.*Secure.*SameSite=Lax/,
    );
    expect(await (await fetch(`${server.url}/.well-known/security.txt`)).text()).toMatch(
      /^Contact: mailto:security@desk.example\nExpires: 2/,
    );
  });

  it('refuses a write from another site, and a body that is too large', async () => {
    const crossSite = await server.request('POST', '/api/v1/ask', {
      as: null,
      body: { question: 'x' },
      headers: { origin: 'https://elsewhere.example' },
    });
    expect(crossSite.status).toBe(403);
    expect((await server.request('POST', '/api/v1/ask', { body: { question: 'x'.repeat(2 ** 20) } })).status).toBe(413);
  });
});
