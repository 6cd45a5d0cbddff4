import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Serves on a free loopback port. Closing also cuts the requests that are still open. */
export async function serve(handler: RequestListener): Promise<{ url: string; close: () => Promise<void> }> {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export interface Site {
  url: string;
  /** Publishes or replaces what a path (with its query, if any) answers, and gives its full address. */
  put(path: string, body: string | Buffer | RequestListener, headers?: Record<string, string>): string;
  requests: { path: string; headers: IncomingHttpHeaders }[];
  close(): Promise<void>;
}

function typeOf(body: string | Buffer): string {
  const start = body.toString().trimStart();
  if (/^<(\?xml|rss|feed)/.test(start)) return 'application/xml';
  if (start.startsWith('<')) return 'text/html; charset=utf-8';
  return start.startsWith('{') ? 'application/json' : 'text/plain; charset=utf-8';
}

/** A publisher on loopback. What has not been put there is a 404. */
export async function startSite(): Promise<Site> {
  const routes = new Map<string, RequestListener>();
  const requests: Site['requests'] = [];
  const { url, close } = await serve((request, response) => {
    const path = request.url ?? '/';
    requests.push({ path, headers: request.headers });
    const route = routes.get(path) ?? routes.get(path.replace(/\?.*/, ''));
    if (route) route(request, response);
    else response.writeHead(404).end('Not found');
  });
  const put: Site['put'] = (path, body, headers = {}) => {
    routes.set(path, (request, response) => {
      if (typeof body !== 'function') response.setHeader('content-type', typeOf(body));
      for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
      if (typeof body === 'function') body(request, response);
      else response.end(body);
    });
    return url + path;
  };
  return { url, put, requests, close };
}

export interface FeedEntry {
  title?: string;
  link?: string;
  guid?: string;
  author?: string;
  date?: Date | string;
  /** HTML, as a teaser. */
  description?: string;
  /** HTML, as the full text. */
  content?: string;
}

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const tag = (name: string, text?: string, attributes = ''): string =>
  text === undefined ? '' : `<${name}${attributes}>${escape(text)}</${name}>`;

export function rss(entries: FeedEntry[], feedTitle = 'The Loopback Gazette'): string {
  const items = entries.map(({ title, link, guid, author, date, description, content }) =>
    [
      '<item>',
      tag('title', title),
      tag('link', link),
      tag('guid', guid, ' isPermaLink="false"'),
      tag('dc:creator', author),
      tag('pubDate', date instanceof Date ? date.toUTCString() : date),
      tag('description', description),
      tag('content:encoded', content),
      '</item>',
    ].join(''),
  );
  return `<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>${tag('title', feedTitle)}
${items.join('\n')}
</channel></rss>`;
}
