import { expect, it } from 'vitest';
import { viewOriginal } from '@/lib/archive/view-original';
import { listArticles } from '@/lib/articles/article-summary';
import { quarantinedLinks } from '@/lib/articles/quarantined-links';
import { withoutCredentials } from '@/lib/sources/address';
import { listSources } from '@/lib/sources/list-sources';
import { shownUrlOf } from '@/lib/sources/parse/item';
import { parseFeed } from '@/lib/sources/parse/parse-feed';
import { follow, followFeed, page, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';

const desk = useDesk();
const site = useSite();
const SECRET = 'lapwing';

async function shownToReaders() {
  const articles = (await listArticles(desk.db, { limit: 200 })).items;
  const details = await Promise.all(
    articles.map(async ({ id, archiveUid }) => [
      (await viewOriginal(desk.db, archiveUid)).details,
      await quarantinedLinks(desk, id),
    ]),
  );
  return JSON.stringify([articles, details, await listSources(desk.db, { limit: 200 }, false)]);
}

it('builds no shown link from a feed’s path, and still reads the page behind a relative link', async () => {
  site.put(`/${SECRET}/two`, page(prose('the relative page')));
  const feed = await followFeed(desk, site, {}, `/${SECRET}/feed.xml`);
  await feed.publish(
    { title: 'No link', guid: 'one', content: `${prose('one')}<a href="more">More</a>` },
    { title: 'Relative', link: 'two', description: 'A teaser.' },
    { title: 'Rooted', link: '/posts/three', content: prose('three') },
  );
  const articles = await feed.articles();
  expect(articles.map(({ url }) => url).sort()).toEqual([`${site.url}/`, `${site.url}/`, `${site.url}/posts/three`]);
  expect(articles.find(({ title }) => title === 'Relative').revisions.at(-1).text).toContain('the relative page');
  expect(await shownToReaders()).not.toContain(SECRET);
});

it('shows only the origin of a watched page, and of a listing’s relative links', async () => {
  const watched = await follow(
    desk,
    site.put(`/${SECRET}/prices`, page(`${prose('prices')}<a href="plans">Plans</a>`)),
    { format: 'page' },
  );
  const links = ['first', 'second'].map((name) => `<li><a href="${name}">The ${name} report of the week</a></li>`);
  const listing = await follow(desk, site.put(`/${SECRET}/news/`, page(links.join(''))), {
    format: 'listing',
    fullText: false,
  });
  expect([await watched.crawl(), await listing.crawl()]).toMatchObject([{ created: 1 }, { created: 2 }]);
  expect(await shownToReaders()).not.toContain(SECRET);
});

it.each([
  ['names itself under another spelling', `<link href="http://www.h.example/${SECRET}/feed.xml"/>`, '', ''],
  ['links to itself', '', '', `<link href="https://h.example/${SECRET}/feed.xml#42"/>`],
  ['gives its own folder as its base', '', ` xml:base="https://h.example/${SECRET}/"`, '<link href="two"/>'],
])('shows no secret of a feed that %s', (_, site, base, link) => {
  const xml = `<feed xmlns="http://www.w3.org/2005/Atom"${base}>${site}<entry><title>One</title>${link}</entry></feed>`;
  const [item] = parseFeed({ body: Buffer.from(xml), url: `https://h.example/${SECRET}/feed.xml` }).items;
  expect(shownUrlOf(item, `https://h.example/${SECRET}/feed.xml`)).not.toContain(SECRET);
});

it('takes credentials out of an imported address', async () => {
  await desk.import([
    { url: `https://ada:${SECRET}@docs.example/a?id=7&token=${SECRET}`, title: 'A note', text: 'Its text.' },
  ]);
  expect(await shownToReaders()).toContain('"https://docs.example/a?id=7"');
  expect(await shownToReaders()).not.toContain(SECRET);
});

it.each([
  ['https://a.example/p?X-Amz-Signature=s&page=2', 'https://a.example/p?page=2'],
  ['https://a.example/p?sid=1234&tokenizer=bpe&key=a-post', 'https://a.example/p?sid=1234&tokenizer=bpe&key=a-post'],
  ['https://a.example/p?API_KEY=s', 'https://a.example/p'],
  ['https://a.example/p#access_token=s', 'https://a.example/p'],
  ['https://A.example?author=ada#token-limits', 'https://A.example?author=ada#token-limits'],
])('shows %s as %s', (given, shown) => {
  expect(withoutCredentials(given)).toBe(shown);
});
