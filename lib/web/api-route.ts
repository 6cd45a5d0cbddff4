import type { z } from 'zod';
import type { Caller } from '@/lib/auth/rate-limit';
import type { Access, Role } from '@/lib/auth/roles';
import { personOfToken, requireAccess, type Person } from '@/lib/auth/viewer';
import { BroadsheetError } from '@/lib/core/errors';
import { asKey, parseInput } from '@/lib/core/parse-input';
import { getRuntime, type Runtime, seenBy } from '@/lib/runtime/runtime';
import { problemOf, problemResponse } from './problem';
import { readJson } from './read-body';
import { callerAddress, signedInPerson } from './session';

/** Who may call a route and what it takes. The API reference is made from these. */
export interface RouteSpec<
  Who extends Access = Access,
  Query extends z.ZodType = z.ZodType,
  Body extends z.ZodType = z.ZodType,
> {
  access: Who;
  summary: string;
  /** Its address or header holds a member's own secret, so whoever has it sees what members see. */
  carriesSecret?: true;
  query?: Query;
  body?: Body;
  /** For a body that the handler reads itself: its media types. */
  upload?: string[];
  /** The JSON that it gives, or the media type of anything else. */
  gives?: z.ZodType | string;
  status?: number;
}

interface Call<Who, Query, Body> {
  runtime: Runtime;
  request: Request;
  caller: Caller & { person: Who extends Role ? Person : Person | null };
  params: { id: string; uid: string; secret: string; call: string[] };
  query: Query;
  body: Body;
}

export type RouteHandler = ((request: Request, context: { params: Promise<object> }) => Promise<Response>) & {
  spec: RouteSpec;
};

/** A browser sends its cookie wherever a page tells it to, so a write must come from one of our own pages. */
function refuseCrossSite({ headers, method }: Request, { settings }: Runtime): void {
  if (method === 'GET' || method === 'HEAD') return;
  const site = headers.get('sec-fetch-site');
  const origin = headers.get('origin');
  const ours = site
    ? site === 'same-origin'
    : !origin || origin === settings.BROADSHEET_PUBLIC_URL || origin.endsWith(`://${headers.get('host')}`);
  if (!ours) throw new BroadsheetError('forbidden', 'A page on another site may not send this request.');
}

async function personOf(request: Request, runtime: Runtime): Promise<Person | null> {
  const token = request.headers.get('authorization')?.match(/^Bearer\s+(.*)$/i)?.[1];
  if (token !== undefined) return personOfToken(runtime.db, token.trim());
  refuseCrossSite(request, runtime);
  return signedInPerson();
}

/** An empty parameter, as a form sends for a field left blank, counts as absent. `q` may be empty. */
export function queryOf(parameters: Iterable<[string, string]>): Record<string, string> {
  return Object.fromEntries([...parameters].filter(([name, value]) => value !== '' || name === 'q'));
}

/** Authorizes, parses and reports errors, so that a route says only who, what and which function. */
export function apiRoute<Who extends Access, Query extends z.ZodType, Body extends z.ZodType>(
  spec: RouteSpec<Who, Query, Body>,
  handle: (call: Call<Who, z.output<Query>, z.output<Body>>) => Promise<unknown>,
): RouteHandler {
  async function handler(request: Request, context: { params: Promise<object> }): Promise<Response> {
    const runtime = getRuntime();
    try {
      const person = await personOf(request, runtime);
      requireAccess(person, spec.access, runtime.settings);
      const query = spec.query && parseInput(spec.query, queryOf(new URL(request.url).searchParams), asKey);
      const body = spec.body && parseInput(spec.body, await readJson(request), asKey);
      const call = {
        runtime: spec.carriesSecret ? runtime : seenBy(runtime, person),
        request,
        caller: { person, address: await callerAddress(), signal: request.signal },
        params: await context.params,
        query,
        body,
      };
      const result = await handle(call as Call<Who, z.output<Query>, z.output<Body>>);
      const response = result instanceof Response ? result : Response.json(result, { status: spec.status });
      if (!response.headers.has('cache-control')) response.headers.set('cache-control', 'private, no-store');
      return response;
    } catch (error) {
      // A caller that has hung up is no fault of ours, and hears nothing.
      return request.signal.aborted
        ? new Response(null, { status: 499 })
        : problemResponse(problemOf(error, runtime.log));
    }
  }
  return Object.assign(handler, { spec });
}
