import { Readable } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { DAY, fromNow } from '@/lib/core/time';
import { importArticles } from '@/lib/ingest/import-articles';
import { hurryPage } from '@/lib/queue/job-table';
import { parseOpml } from '@/lib/sources/parse/opml';
import { politeFetch } from '@/lib/sources/polite-fetch';
import { parseNameList } from '@/lib/trust/parse-lists';
import { follow, page, prose } from '../support/crawling';
import { useDesk } from '../support/desk';
import { rss, startSite } from '../support/site';

const desk = useDesk();
async function newSite() {
  const site = await startSite();
  onTestFinished(site.close);
  return site;
}
const articlesOf = (site) =>
  desk.db.article.findMany({
    where: { source: { url: { startsWith: site.url } } },
    include: { revisions: { orderBy: { number: 'asc' } } },
    orderBy: { title: 'asc' },
  });

it('takes a changed count or an added anchor for the same article, unedited', async () => {
  const site = await newSite();
  const publish = (points, anchor) =>
    site.put(
      '/feed',
      rss([
        {
          title: 'Looms',
          link: `https://lab.example/looms${anchor}`,
          description: `<p>A faster loom.</p><p>Points: ${points}</p>`,
        },
      ]),
    );
  const source = await follow(desk, publish(1, ''), { fullText: false });
  await source.crawl();
  publish(90, '#top');
  await source.crawl();
  expect((await articlesOf(site)).map(({ revisions }) => revisions.length)).toEqual([1]);
});

it('does not rank a replaced paper as news', async () => {
  const site = await newSite();
  const entry = {
    title: 'Old looms',
    link: 'https://papers.example/abs/2403.00002',
    date: new Date(),
    description: 'arXiv:2403.00002v4 Announce Type: replace \nAbstract: We study looms.',
  };
  await (await follow(desk, site.put('/feed', rss([entry])), { fullText: false })).crawl();
  expect(await articlesOf(site)).toMatchObject([{ rankedAt: new Date('2024-03-01') }]);
});

it("fetches a long history's recent pages, and an old one when it is opened", async () => {
  const site = await newSite();
  const entries = Array.from({ length: 34 }, (_, n) => ({
    title: `Post ${n + 10}`,
    link: site.put(`/old/${n}`, page(prose(`loom ${n}`))),
    description: 'A teaser.',
    date: fromNow(-(n + 1) * 20 * DAY),
  }));
  await (await follow(desk, site.put('/feed', rss(entries)))).crawl();
  const fetched = () => site.requests.filter(({ path }) => path.startsWith('/old')).length;
  expect(fetched()).toBe(30);
  await hurryPage(desk.db, (await articlesOf(site)).at(-1).id);
  await desk.settle();
  expect(fetched()).toBe(31);
});

it('follows a page that forwards by meta refresh', async () => {
  const site = await newSite();
  site.put('/new', page(prose('the new home')));
  const link = site.put(
    '/old',
    '<html><head><meta content="0; URL=/new" http-equiv="Refresh"></head><body><p>Moved.</p></body></html>',
  );
  await (await follow(desk, site.put('/feed', rss([{ title: 'Moved', link, description: 'A teaser.' }])))).crawl();
  expect((await articlesOf(site))[0].revisions.at(-1).text).toContain('the new home');
});

it('keeps to Crawl-delay, and rests after a run of 403s', async () => {
  const [slow, closed] = [await newSite(), await newSite()];
  slow.put('/robots.txt', 'User-agent: *\nCrawl-delay: 60');
  const get = (url) =>
    politeFetch(desk, url, { obeyRobots: true }).then(
      () => 'ok',
      ({ code }) => code,
    );
  expect([await get(slow.put('/a', 'a')), await get(slow.put('/b', 'b'))]).toEqual(['ok', 'rate_limited']);
  const refusing = closed.put('/a', (_, response) => response.writeHead(403).end());
  for (let times = 0; times < 9; times += 1) await get(refusing);
  expect(closed.requests.filter(({ path }) => path === '/a')).toHaveLength(8);
});

it("does not follow a feed a second time through its site's address", async () => {
  const site = await newSite();
  await (
    await follow(
      desk,
      site.put('/feed', rss([{ title: 'One', link: 'https://blog.example/1', description: 'Hello.' }])),
      { fullText: false },
    )
  ).crawl();
  const again = await follow(
    desk,
    site.put('/', '<html><head><link rel="alternate" type="application/rss+xml" href="/feed"></head></html>'),
  );
  await expect(again.crawl()).rejects.toThrow('already followed');
  expect(await articlesOf(site)).toHaveLength(1);
});

it('names each line of an OPML file that it cannot read, and keeps the rest', () => {
  const { feeds, failed } = parseOpml(
    Buffer.from(`<opml><body>
<outline text="The "Loom" Letter" description="See <a href="https://a.example">this</a>" xmlUrl="https://a.example/feed"/>
<outline text="Typo" xmlUrl="htps://b.example/feed"/>
<outline text="Cut" xmlUrl="https://c.exa`),
  );
  expect(feeds).toEqual([{ url: 'https://a.example/feed', title: 'The "Loom" Letter', topic: null }]);
  expect(failed).toMatchObject([
    { line: 3, reason: expect.stringContaining('htps') },
    { line: 4, reason: expect.stringContaining('cut short') },
  ]);
});

it('refuses a record whose bytes are not UTF-8, reads `date`, and drops colour codes', async () => {
  const lines = [
    '{"url":"https://i.example/1","title":"Caf\xe9","text":"x"}',
    '{"url":"https://i.example/2","title":"\\u001b[31mRed\\u001b[0m","text":"y","date":"2020-05-06"}',
  ];
  expect(await importArticles(desk, Readable.from([Buffer.from(lines.join('\n'), 'latin1')]))).toMatchObject({
    created: 1,
    failed: [{ line: 1, reason: expect.stringContaining('UTF-8') }],
  });
  expect(await desk.db.article.findFirst({ where: { url: 'https://i.example/2' } })).toMatchObject({
    title: 'Red',
    publishedAt: new Date('2020-05-06'),
  });
});

it('keeps a company and its suffix together in a list of names', () => {
  expect(parseNameList('Globex, Inc., Initech')).toEqual(['Globex, Inc.', 'Initech']);
});
