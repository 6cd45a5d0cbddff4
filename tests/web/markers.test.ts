import { parseHTML } from 'linkedom';
import { expect, it, onTestFinished } from 'vitest';
import { approveProposal } from '@/lib/capabilities/decide';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { signedIn } from '../support/desk';
import { announcement } from '../support/reviewing';
import { appFiles } from '../support/routes';
import { PASSWORD, startServer } from '../support/server';

const cookiesOf = (reply) =>
  reply.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

async function adminsCookie(server) {
  const csrf = await fetch(`${server.url}/api/auth/csrf`);
  const body = new URLSearchParams({ ...(await csrf.json()), email: 'admin@example.org', password: PASSWORD });
  const init = { method: 'POST', body, headers: { cookie: cookiesOf(csrf) }, redirect: 'manual' };
  return cookiesOf(await fetch(`${server.url}/api/auth/callback/credentials`, init));
}

async function approveAll(server) {
  const desk = await createRuntime(loadSettings({ ...server.env, PORT: '' }, ''), 'command');
  const reviewer = await signedIn(desk, 'reviewer');
  for (const { id, evidence } of await desk.db.proposal.findMany({ include: { evidence: true } }))
    await approveProposal(desk, reviewer, { id, revisionIds: evidence.map(({ revisionId }) => revisionId) });
  await desk.close();
}

/** What is read or read aloud. */
function wordsOn(html) {
  const { document } = parseHTML(html);
  for (const script of document.querySelectorAll('script')) script.remove();
  const labels = [...document.querySelectorAll('[aria-label]')].map((element) => element.getAttribute('aria-label'));
  return [document.documentElement.textContent, ...labels].join('\n');
}

it('shows no page with the marker of a denied name or of a held-back link', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const facts = 'Heron 2 has a context window of 128,000 tokens. Heron 2 costs $3 per million input tokens.';
  const reports = ['lab', 'gazette', 'herald'].map((publisher) =>
    announcement('Heron 2', `${facts} See https://promo.example/offer.`, {
      publisher,
      author: 'Heron_Team',
      title: `Larkspur releases Heron 2, says https://${publisher}.example/news`,
    }),
  );
  const [{ id: articles }] = (await server.import(reports)).articles;
  await approveAll(server);
  const [{ id: capabilities }] = (await server.api('GET', '/capabilities')).items;
  await server.api('PUT', '/denylist', { names: ['Heron', 'Larkspur'] });
  await server.settle();
  const { storyId: stories, sourceId: sources } = await server.api('GET', `/articles/${articles}`);
  const ids = { articles, stories, threads: stories, sources, capabilities };
  const paths = appFiles('page.tsx')
    .map(({ path }) => path.replace(/(\w+)\/\[id\]/, (all, kind) => (ids[kind] ? `${kind}/${ids[kind]}` : all)))
    // The security page shows markers on purpose, as a model is given them.
    .filter((path) => !path.includes('[') && path !== '/security');

  const headers = { cookie: await adminsCookie(server) };
  const read = async (path) => wordsOn(await (await fetch(server.url + path, { headers })).text());
  const raw = [];
  for (const path of [
    ...paths,
    '/search?q=tokens',
    `/capabilities/compare?models=${capabilities}`,
    `/ask?story=${stories}`,
  ])
    for (const [words] of (await read(path)).matchAll(/.{0,40}(?:REDACTED_NAME|QUARANTINED_URL).{0,40}/g))
      raw.push(`${path}: ${words}`);
  expect(raw).toEqual([]);
  expect(await read(`/articles/${articles}`)).toContain('(name removed)_Team');
  expect(await read('/capabilities')).toContain('(name removed) 2');
});
