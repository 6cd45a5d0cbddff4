import { once } from 'node:events';
import { createServer } from 'node:http';

const HOUR = 3_600_000;

/** Publishers on loopback. Each method publishes or replaces what a path answers, and gives its address. */
export async function startPublishers() {
  const pages = new Map();
  const server = createServer(({ url: path }, response) => {
    const page = pages.get(path);
    response.writeHead(page ? 200 : 404, { 'content-type': `${page?.type ?? 'text/plain'}; charset=utf-8` });
    response.end(page?.body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const published = new Date(Date.now() - HOUR).toUTCString();

  function put(path, type, body) {
    pages.set(path, { type, body });
    return url + path;
  }

  function feed(name, entries) {
    const items = Object.entries(entries).map(
      ([slug, { title, html, author = 'newsroom' }]) =>
        `<item><title>${title}</title><link>${url}/${name}/${slug}</link><guid>${name}-${slug}</guid>
        <dc:creator>${author}</dc:creator><pubDate>${published}</pubDate>
        <content:encoded><![CDATA[${html}]]></content:encoded></item>`,
    );
    return put(
      `/${name}.xml`,
      'application/xml',
      `<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/">
      <channel><title>${name}</title>${items.join('')}</channel></rss>`,
    );
  }

  return {
    url,
    feed,
    page: (path, html) => put(path, 'text/html', html),
    json: (path, text) => put(path, 'application/json', text),
    close: () => server.close().closeAllConnections(),
  };
}
