import { PASSWORD } from '@/tests/support/server';
import { signInAt } from '../support/desk-at';
import { load, percentile, timed } from '../support/measure';
import type { Server } from './real-desk';

/** A path to get, or one with the JSON to post to it. */
export type Call = string | { path: string; body: object };

export const pathOf = (call: Call): string => (typeof call === 'string' ? call : call.path);

/** Each gives the time that the whole answer took. */
export type Client = Record<'visitor' | 'member', (call: Call, signal?: AbortSignal) => Promise<number>>;

/** Each of the visitor's requests comes from a new address, so that no rate limit spares the desk any work. */
export async function newClient(server: Server): Promise<Client> {
  await server.tokenOf('admin');
  const cookie = await signInAt(server.url, { email: 'admin@example.org', password: PASSWORD });
  let visits = 0;
  function send(call: Call, headers: Record<string, string>, signal?: AbortSignal): Promise<number> {
    const posted = typeof call === 'string' ? {} : { method: 'POST', body: JSON.stringify(call.body) };
    return timed(() => load(server.url + pathOf(call), { ...posted, headers, signal }));
  }
  return {
    member: (call, signal) => send(call, { cookie }, signal),
    visitor: (call, signal) => send(call, { 'x-forwarded-for': `2001:db8:${(visits += 1).toString(16)}::1` }, signal),
  };
}

/** The median time of each. They take turns, so that a slow spell of the machine falls on all. */
export async function mediansInTurn(works: (() => Promise<number>)[], rounds = 9): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (const work of works) await work();
  for (let round = 0; round < rounds; round += 1)
    for (const [place, work] of works.entries()) times[place].push(await work());
  return times.map((own) => percentile(own, 0.5));
}
