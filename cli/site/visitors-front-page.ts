import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Context } from '@/lib/context/context';
import { localUrl, type Settings } from '@/lib/core/settings';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { securityHeaders } from '@/lib/web/security-headers';

const RENDER = 'x-broadsheet-render';
const NONCE = /'nonce-([^']+)'/;
const compress = promisify(gzip);

/** The page, cut at each use of its nonce. Null if it could not be made. */
async function render(settings: Settings): Promise<string[] | null> {
  const reply = await fetch(localUrl(settings), {
    headers: { [RENDER]: '1', 'accept-encoding': 'identity' },
    redirect: 'manual',
  });
  const html = await reply.text();
  const nonce = NONCE.exec(reply.headers.get('content-security-policy') ?? '')?.[1];
  return reply.status === 200 && nonce ? html.split(nonce) : null;
}

/**
 * The front page is the same for every visitor, so it is rendered once for each place in the log of events. Each gets
 * a nonce of their own. The function that this gives says whether it has answered the request.
 */
export function keptFrontPage({
  db,
  settings,
}: Context): (request: IncomingMessage, response: ServerResponse) => Promise<boolean> {
  const current = untilNextEvent(() => render(settings));
  return async (request, response) => {
    const { method, url, headers } = request;
    const isPlainVisit =
      method === 'GET' && url === '/' && !headers.cookie?.includes('session-token') && !headers.rsc && !headers[RENDER];
    const parts = isPlainVisit && !settings.BROADSHEET_PRIVATE ? await current(db).catch(() => null) : null;
    if (!parts) return false;
    const policy = securityHeaders(settings, false);
    const html = parts.join(NONCE.exec(policy['content-security-policy'] ?? '')?.[1]);
    const isZipped = /\bgzip\b(?!;\s*q=0(?!\.\d*[1-9]))/.test(String(headers['accept-encoding']));
    const body = isZipped ? await compress(html, { level: 3 }) : html;
    response
      .writeHead(200, {
        ...policy,
        'content-type': 'text/html; charset=utf-8',
        'cache-control': 'private, no-store',
        vary: 'accept-encoding',
        ...(isZipped && { 'content-encoding': 'gzip' }),
      })
      .end(body);
    return true;
  };
}
