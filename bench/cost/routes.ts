import { readFileSync } from 'node:fs';
import { appFiles } from '@/tests/support/routes';
import { compared, describeTimes, load, report, timesOf } from '../support/measure';
import { type Call, type Client, mediansInTurn, pathOf } from './client';
import type { Server } from './real-desk';

const QUESTION = { question: 'What did OpenAI release this week?' };
const CROWDED_ROUTES = 2;

/** A call for each page and route that visitors may read, found in app/ so that a new one is measured too. */
async function publicCalls(server: Server): Promise<Call[]> {
  const [story] = (await server.api('GET', '/headlines')).items;
  const models: { id: string }[] = (await server.api('GET', '/capabilities?limit=4')).items;
  const labs: { id: string; kind: string }[] = (await server.api('GET', '/entities?q=OpenAI')).items;
  const asked = await server.request('POST', '/api/v1/ask', { as: '', body: QUESTION });
  const ids: Record<string, string | undefined> = {
    stories: story.id,
    articles: story.articles[0].id,
    capabilities: models[0].id,
    entities: models[0].id,
    labs: labs.find(({ kind }) => kind === 'organisation')?.id,
    ask: (await asked.json()).id,
  };
  const queries: Record<string, string> = {
    '/search': '?q=open+weights',
    '/api/v1/search': '?q=open+weights',
    '/capabilities/compare': `?models=${models.map(({ id }) => id).join()}`,
  };
  const paths = [...appFiles('page.tsx'), ...appFiles('route.ts')]
    .filter(({ file }) => /'anyone'|^export \{ default \}/m.test(readFileSync(file, 'utf8')))
    .map(({ path }) => path.replace(/(\w+)\/\[id\]/, (_, kind) => `${kind}/${ids[kind]}`) + (queries[path] ?? ''))
    .filter((path) => !path.includes('['));
  return [
    ...paths.map((path) => (path === '/api/v1/ask' ? { path, body: QUESTION } : path)),
    `/api/v1/headlines?at=${new Date().toISOString()}`,
  ];
}

const nameOf = (call: Call): string => pathOf(call).replace(/[\w-]{19,}|(?<==).*/gi, '…');

/** Gives the calls that cost a visitor most. */
export async function measureRoutes(server: Server, { visitor, member }: Client): Promise<Call[]> {
  const costs: { call: Call; time: number }[] = [];
  for (const call of await publicCalls(server)) {
    try {
      const [visitors, members] = await mediansInTurn([() => visitor(call), () => member(call)]);
      report(`visitor and member: ${nameOf(call)}`, compared(visitors, members, 'ms'), '1.5 times');
      costs.push({ call, time: visitors });
    } catch (error) {
      report(`visitor and member: ${nameOf(call)}`, `not measured: ${error}`);
    }
  }
  return costs
    .sort((a, b) => b.time - a.time)
    .slice(0, CROWDED_ROUTES)
    .map(({ call }) => call);
}

export async function measurePhonePage(server: Server): Promise<void> {
  const headers = { authorization: `GoogleLogin auth=${await server.tokenOf('admin')}` };
  const read = () => load(`${server.url}/reader/api/0/stream/contents?n=20`, { headers });
  report("a phone app's page of 20", describeTimes(await timesOf(read, 20)));
}
