import type { RequestListener } from 'node:http';
import type { Database } from '@/lib/db/open-database';
import { isReachable } from '@/lib/db/outage';

/** These need no database, or answer 503 in their own form. */
const LOOKS_AFTER_ITSELF = /^\/(api\/|feeds\/|_next\/|\.well-known\/|security\b|metrics\b|[\w-]+\.\w+($|\?))/;

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><meta http-equiv="refresh" content="10"><title>Back shortly · Broadsheet</title>
<h1>Broadsheet will be back shortly</h1><p>Its database is not answering. This page tries again by itself. If it goes on, the server's log says why.</p>`;

/** A Next page cannot choose its status, so pages get their 503 here. */
export function unlessDown(pool: Database['pool'], site: RequestListener): RequestListener {
  return async (request, response) => {
    if (LOOKS_AFTER_ITSELF.test(request.url ?? '') || (await isReachable(pool))) return site(request, response);
    const headers = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store', 'retry-after': '5' };
    response.writeHead(503, headers).end(PAGE);
  };
}
