import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createFetcher, type FetcherSettings } from '@/lib/fetch/create-fetcher';
import { serve } from './serve';

function fetcherWith(settings: Partial<FetcherSettings> = {}) {
  const fetcher = createFetcher({ hosts: ['127.0.0.1'], resolve: async () => ['127.0.0.1'], ...settings });
  onTestFinished(() => fetcher.close());
  return fetcher;
}

const redirecting = (routes: Record<string, [number, string]>) =>
  serve(({ url = '' }, response) => {
    const [status, location] = routes[url] ?? [];
    return status ? response.writeHead(status, { location }).end() : response.end('arrived');
  });
const textOf = ({ body }: { body: Uint8Array }) => Buffer.from(body).toString();

describe('replies', () => {
  it('returns any status with its headers, and says who is asking', async () => {
    const site = await serve((_, response) => response.writeHead(503, { 'Retry-After': '9' }).end('busy'));
    const reply = await fetcherWith().fetch(site.url, { headers: { 'If-None-Match': 'W/"1"' } });
    expect([reply.status, reply.headers['retry-after'], textOf(reply)]).toEqual([503, '9', 'busy']);
    expect(site.requests[0]?.headers).toMatchObject({
      'if-none-match': 'W/"1"',
      'user-agent': expect.stringContaining('Broadsheet'),
    });
  });

  it.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['identity', Buffer.from],
  ] as [string, (text: string) => Buffer][])(
    'decodes %s and holds the size limit afterwards',
    async (encoding, compress) => {
      const site = await serve(({ url }, response) =>
        response
          .writeHead(200, { 'content-encoding': encoding })
          .end(compress(url === '/big' ? ' '.repeat(1001) : 'hello')),
      );
      const fetcher = fetcherWith({ maxBytes: 1000 });
      expect(textOf(await fetcher.fetch(site.url))).toBe('hello');
      await expect(fetcher.fetch(`${site.url}/big`)).rejects.toMatchObject({ code: 'too_large' });
    },
  );

  it('gives up on a reply that never ends, naming the host and no secret', async () => {
    const site = await serve((_, response) => response.writeHead(200).write('<rss>'));
    const error = await fetcherWith({ timeoutMs: 100 })
      .fetch(`http://ann:hunter2@127.0.0.1:${site.port}/?key=hunter2`)
      .catch((e) => e);
    expect(error).toMatchObject({
      code: 'fetch_failed',
      message: expect.stringMatching(/^127\.0\.0\.1.* did not finish/),
    });
    expect(error.message).not.toContain('hunter2');
  });

  it('does not take half a reply for the whole', async () => {
    const site = await serve((_, response) =>
      response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy()),
    );
    await expect(fetcherWith().fetch(site.url)).rejects.toThrow(/closed the connection/);
  });

  it('stops when the caller cancels', async () => {
    const controller = new AbortController();
    const site = await serve(() => controller.abort());
    await expect(fetcherWith().fetch(site.url, { signal: controller.signal })).rejects.toThrow(/cancelled/);
  });
});

describe('redirects', () => {
  it('remembers only an unbroken chain of permanent ones', async () => {
    const { url } = await redirecting({ '/a': [301, '/b'], '/b': [308, '/c'], '/c': [302, '/d'], '/d': [301, '/e'] });
    expect(await fetcherWith().fetch(`${url}/a`)).toMatchObject({ url: `${url}/e`, permanentUrl: `${url}/c` });
    expect(await fetcherWith().fetch(`${url}/c`)).toMatchObject({ url: `${url}/e`, permanentUrl: null });
  });

  it('follows a location written in raw UTF-8', async () => {
    const { url } = await redirecting({ '/': [302, Buffer.from('/café').toString('latin1')] });
    expect((await fetcherWith().fetch(url)).url).toBe(`${url}/caf%C3%A9`);
  });

  it('refuses a loop and other schemes', async () => {
    const { url } = await redirecting({ '/loop': [302, '/loop'], '/data': [302, 'data:text/plain,hello'] });
    await expect(fetcherWith().fetch(`${url}/loop`)).rejects.toThrow(/redirected more than/);
    await expect(fetcherWith().fetch(`${url}/data`)).rejects.toThrow(/not a valid http or https/);
  });

  it('sends a password to its own origin only', async () => {
    const other = await redirecting({});
    const site = await redirecting({ '/a': [301, '/b'], '/b': [302, other.url] });
    await fetcherWith().fetch(`http://ann:p%40ss@127.0.0.1:${site.port}/a`, { headers: { Cookie: 'id=1' } });
    expect(site.requests.map(({ headers }) => headers.authorization)).toEqual(
      Array(2).fill(`Basic ${btoa('ann:p@ss')}`),
    );
    expect(other.requests.map(({ headers }) => [headers.authorization, headers.cookie])).toEqual([
      [undefined, undefined],
    ]);
  });

  it('lets the caller veto each hop', async () => {
    const site = await redirecting({ '/a': [302, '/private'] });
    const veto = new Error('Not that one');
    const beforeRequest = async ({ pathname }: URL) => (pathname === '/private' ? Promise.reject(veto) : undefined);
    await expect(fetcherWith().fetch(`${site.url}/a`, { beforeRequest })).rejects.toBe(veto);
    expect(site.requests).toHaveLength(1);
  });
});

describe('the host rule', () => {
  it('holds for the address that a name resolves to, also after a redirect', async () => {
    const inner = await redirecting({});
    const site = await redirecting({ '/': [302, `http://inner.example:${inner.port}/`], '/bare': [302, inner.url] });
    const fetcher = fetcherWith({ hosts: ['public', 'listed.example'] });
    for (const path of ['/', '/bare']) {
      await expect(fetcher.fetch(`http://listed.example:${site.port}${path}`)).rejects.toMatchObject({
        code: 'host_refused',
      });
    }
    expect([site.requests.length, inner.requests.length]).toEqual([2, 0]);
  });

  it('is checked before a proxy is asked', async () => {
    const proxy = await redirecting({});
    const fetcher = fetcherWith({ hosts: ['public', 'listed.example'], proxy: { httpProxy: proxy.url } });
    await fetcher.fetch(`http://listed.example:${proxy.port}/feed`);
    await expect(fetcher.fetch(`http://inner.example:${proxy.port}/`)).rejects.toMatchObject({ code: 'host_refused' });
    expect(proxy.requests.map(({ url }) => url)).toEqual([`http://listed.example:${proxy.port}/feed`]);
  });

  it('goes around the proxy for a host in noProxy', async () => {
    const [proxy, site] = [await redirecting({}), await redirecting({})];
    await fetcherWith({ proxy: { httpProxy: proxy.url, noProxy: '127.0.0.1' } }).fetch(site.url);
    expect([proxy.requests.length, site.requests.length]).toEqual([0, 1]);
  });
});
