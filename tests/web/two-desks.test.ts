import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { useSite } from '../support/crawling';
import { signedIn } from '../support/desk';
import { appFiles } from '../support/routes';
import { startServer } from '../support/server';
import { histories, labelsOfIds, live, withoutIds } from '../support/two-desks';

const site = useSite();

/** The kinds of id that can follow each part of a path. */
const KINDS = {
  articles: /^article /,
  stories: /^story /,
  threads: /^story /,
  entities: /^(?:model|organisation|name) [\w .]+$/,
  capabilities: /^model [\w .]+\d(?: Mini)?$/,
  labs: /^organisation /,
  names: /^name \w/,
};
const IDS_TRIED = 4;
const QUERIES = { search: ['q=Heron', 'q=Godwit+Robotics'], entities: ['', 'q=heron'], '': ['', 'view=list'] };

async function openDeskAfter(history, options) {
  const server = await startServer();
  await server.tokenOf('admin');
  const runtime = await createRuntime(loadSettings({ ...server.env, PORT: '' }, ''), 'command');
  const desk = { ...runtime, import: server.import, settle: server.settle };
  await live(desk, await signedIn(desk, 'reviewer'), site, history, options);
  const labels = await labelsOfIds(desk);
  await runtime.close();
  return { server, labels, ids: new Map([...labels].map(([id, label]) => [label, id])) };
}

/** Each page, route and feed, with labels in the place of ids. */
function everyAddress(labels) {
  return [...appFiles('page.tsx'), ...appFiles('route.ts')].flatMap(({ path }) => {
    const kind = KINDS[/(\w+)\/\[/.exec(path)?.[1]];
    const fitting = kind ? labels.filter((label) => kind.test(label)).slice(0, IDS_TRIED) : [null];
    const queries = QUERIES[path.split('/').at(-1)] ?? [''];
    return fitting.flatMap((label) => queries.map((query) => ({ path, label, query })));
  });
}

/** Less the page's scripts, which repeat it, and what goes by the clock or by chance. */
async function replyOf({ server, labels, ids }, { path, label, query, body }) {
  const address = `${path.replace(/\[[\w.]+\]/, ids.get(label) ?? 'none')}?${query}`;
  const reply = await server.request(body ? 'POST' : 'GET', address, { as: null, body });
  const text = withoutIds((await reply.text()).replace(/<script.*?<\/script>/gs, ''), labels)
    .replaceAll(server.url, '')
    .replace(/nonce="[^"]*"|"id":"[\w-]{22}"|\/ask\/[\w-]{22}|\d+ min ago|just now|width="\d+\.\d{6,}"|\d\d:\d\d/g, '')
    .replace(/"(score|recency)":[\d.e-]+/g, (whole) => (path.includes('search') ? whole : ''));
  return { status: reply.status, lines: text.split(/(?<=[>}])/) };
}

it('gives a visitor the same on every page, route and feed, whether or not the desk has members’ items', async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    const desks = await Promise.all([false, true].map((withMembers) => openDeskAfter(history, { withMembers })));
    try {
      const questions = ['What does Plover 3 cost?', 'What is the latest on Larkspur?', 'Who bought Avocet?'];
      const asking = questions.map((question) => ({ path: '/api/v1/ask', query: '', body: { question } }));
      let opened = 0;
      for (const request of [...everyAddress([...desks[0].ids.keys()].sort()), ...asking]) {
        const [without, mixed] = await Promise.all(desks.map((desk) => replyOf(desk, request)));
        expect(without.status, JSON.stringify(request)).toBeLessThan(500);
        expect(mixed, JSON.stringify(request)).toEqual(without);
        opened += Number(without.status === 200);
      }
      expect(opened).toBeGreaterThan(35);
    } finally {
      await Promise.all(desks.map(({ server }) => server.close()));
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 2, endOnFailure: true });
});
