// Every request passes here before Next sees it, so no route, feed, page or action can be without a limit.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { spendInMemory } from '@/lib/auth/rate-limit';
import { hasRole } from '@/lib/auth/roles';
import type { Person } from '@/lib/auth/viewer';
import { SECOND } from '@/lib/core/time';
import type { Runtime } from '@/lib/runtime/runtime';
import { addressOf } from '@/lib/web/client-address';
import { type Problem, problemOf, problemResponse } from '@/lib/web/problem';
import { recogniseMembers } from './recognise-members';
import { untilWorkEnds } from './until-work-ends';
import { keptFrontPage } from './visitors-front-page';
import { VisitorsLine } from './visitors-line';

const HEALTH = '/api/health';
const BUILT_FILES = '/_next/static/';
const SECTION = /^(\/api(\/v1)?)?\/[^/]*/;

/** With its dots resolved, as Next will read it. */
export const pathOf = ({ url = '/' }: IncomingMessage): string => URL.parse(url, 'http://localhost')?.pathname ?? url;

async function countVisitor(address: string, path: string): Promise<void> {
  // A monitor may share its address with a crowd.
  if (path !== HEALTH) await spendInMemory('requestAsVisitor', address);
  if (!path.startsWith(BUILT_FILES)) await spendInMemory('requestOfSection', `${address} ${SECTION.exec(path)?.[0]}`);
}

async function countMember(person: Person): Promise<void> {
  if (!hasRole(person, 'admin')) await spendInMemory('requestAsPerson', person.id);
}

/** A request that takes longer than a second is an import or waits for a model, and visitors need not wait for it. */
function untilAnswered(response: ServerResponse): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, SECOND).unref();
    response.once('close', resolve);
  });
}

/** A browser is told in plain words, and any other client as the API tells it. */
async function refuse(request: IncomingMessage, response: ServerResponse, problem: Problem): Promise<void> {
  const reply = problemResponse(problem);
  const headers = { ...Object.fromEntries(reply.headers), 'x-content-type-options': 'nosniff' };
  if (request.headers.accept?.includes('text/html'))
    response.writeHead(reply.status, { ...headers, 'content-type': 'text/plain; charset=utf-8' }).end(problem.detail);
  else response.writeHead(reply.status, headers).end(await reply.text());
}

/** Counts each request against its caller's rate, and has visitors wait their turn for all that takes work. */
export function withLimits(runtime: Runtime, site: RequestListener): RequestListener {
  const memberOf = recogniseMembers(runtime);
  const sendKeptFrontPage = keptFrontPage(runtime);
  const { visitorsPool } = runtime.database;
  const line = new VisitorsLine();

  async function admit(...[request, response]: Parameters<RequestListener>): Promise<void> {
    const address = addressOf(request, runtime.settings);
    const member = await memberOf(request.headers);
    if (member) {
      await countMember(member);
      visitorsPool.rightOfWay.claim(untilAnswered(response));
      return site(request, response);
    }
    const path = pathOf(request);
    await countVisitor(address, path);
    if (path === HEALTH || path.startsWith(BUILT_FILES)) return site(request, response);
    if ((await sendKeptFrontPage(request, response)) || response.closed) return;
    const leave = line.join(address, async () => {
      await visitorsPool.rightOfWay.giveWay();
      if (response.closed) return;
      site(request, response);
      await untilWorkEnds(response, visitorsPool);
    });
    response.once('close', leave);
  }

  return (request, response) =>
    admit(request, response).catch((error: unknown) => refuse(request, response, problemOf(error, runtime.log)));
}
