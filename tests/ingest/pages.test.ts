import { describe, expect, it } from 'vitest';
import { sha256 } from '@/lib/core/ids';
import { DAY } from '@/lib/core/time';
import { fetchPage } from '@/lib/ingest/fetch-page';
import { queueDueWork } from '@/lib/sources/schedule';
import { tierOf } from '@/lib/sources/trust-policy';
import { follow, followFeed, page, prose, useSite, whileRefusing } from '../support/crawling';
import { useDesk } from '../support/desk';

const desk = useDesk();
const site = useSite();
const teaser = (changes) => ({ title: 'The headline', link: `${site.url}/post`, description: 'A taste …', ...changes });
const asked = (path) => site.requests.filter((request) => request.path === path).length;

async function teased(body, settings) {
  site.put('/post', body);
  const feed = await followFeed(desk, site, settings);
  await feed.publish(teaser());
  return { ...feed, article: async () => (await feed.articles())[0] };
}

describe('a teaser', () => {
  it('gives way to its page, which is no edit and is fetched once', async () => {
    const feed = await teased(page(prose('a kite')));
    await feed.crawl();
    const article = await feed.article();
    expect(article).toMatchObject({ title: 'The headline', archiveUid: sha256(page(prose('a kite'))), editedAt: null });
    expect(article.revisions.at(-1).text).toContain('priced a kite');
    expect(article.nextCheckAt - article.firstSeenAt).toBe(DAY);
    expect(asked('/post')).toBe(1);
  });

  it('stays if the source wants no full text', async () => {
    await teased(page(prose('a kite')), { fullText: false });
    expect(asked('/post')).toBe(0);
  });

  it('stays if robots.txt says so, also behind a redirect', async () => {
    site.put('/robots.txt', 'User-agent: *\nDisallow: /private');
    const feed = await teased((_, response) => response.writeHead(302, { location: '/private' }).end());
    expect((await feed.article()).pageError).toMatch(/robots\.txt/);
    expect(asked('/private')).toBe(0);
  });

  it.each([
    ['a bot check', page('<p>Verify you are human.</p>', 'Just a moment...'), /bot check/],
    ['an error', (_, response) => response.writeHead(403).end(page(prose('an error'))), /403/],
    ['a file', (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF'), /a file/],
  ])('stays if its page is %s', async (_, body, reason) => {
    const { pageError, revisions } = await (await teased(body)).article();
    expect(pageError).toMatch(reason);
    expect(revisions).toMatchObject([{ text: 'A taste …' }]);
  });

  it("keeps a trusted member's own post as it is, and leaves an outsider's page external", async () => {
    site.put('/post', page(prose('a link')));
    const feed = await followFeed(desk, site, { kind: 'community', roster: { boss: 'owner' } });
    const strangers = teaser({ link: site.put('/other', page(prose('a reply'))), author: 'stranger' });
    await feed.publish(
      strangers,
      teaser({ author: 'boss' }),
      teaser({ link: 'https://blog.example/a', author: 'boss' }),
    );
    expect(await feed.articles()).toMatchObject([
      { tier: 'owner', linkedDomain: 'blog.example', pageError: expect.stringContaining('BROADSHEET_CRAWL_HOSTS') },
      { tier: 'owner', linkedDomain: null, pageCheckedAt: null },
      { tier: 'external', linkedDomain: null, pageCheckedAt: expect.any(Date) },
    ]);
    expect(tierOf({ kind: 'community', roster: { boss: 'owner' }, collaborators: [] }, 'boss', 'page')).toBe(
      'external',
    );
  });
});

describe('an article whose text is its page', () => {
  it('is revised when a due check finds an edit, but not for a nonce or a wall', async () => {
    const feed = await teased(page(prose('a boat')));
    const { id } = await feed.article();
    for (const body of [page(`${prose('a boat')}<script nonce="7"></script>`), page('<p>Verify you are human.</p>')]) {
      site.put('/post', body);
      await fetchPage(desk, id);
    }
    expect((await feed.article()).editedAt).toBeNull();
    site.put('/post', page(prose('a ship')));
    await desk.db.article.update({ where: { id }, data: { nextCheckAt: new Date(0) } });
    await queueDueWork(desk).then(desk.settle);
    const { revisions, pageError } = await feed.article();
    expect([revisions.map(({ isEdit }) => isEdit), pageError]).toEqual([[false, false, true], null]);
  });

  it('takes a corrected headline from the feed, and keeps its text', async () => {
    const feed = await teased(page(prose('a cart')));
    for (const title of ['Corrected', 'The headline']) await feed.publish(teaser({ title }));
    const [, ...revisions] = (await feed.article()).revisions;
    expect(revisions.map(({ title }) => title)).toEqual(['The headline', 'Corrected', 'The headline']);
    expect(new Set(revisions.map(({ text }) => text)).size).toBe(1);
  });

  it('is read again when its entry changes, even to a whole text', async () => {
    const feed = await teased(page(prose('a sled')));
    site.put('/post', page(prose('a sleigh')));
    await feed.publish(teaser({ content: prose('a sleigh') }));
    expect((await feed.article()).revisions.at(-1).text).toContain('a sleigh');
  });

  it('gets its original at the next crawl, if only the page could not be archived', async () => {
    const body = page(prose('a raft'));
    const feed = await whileRefusing(desk, 'raw_archive', `NEW.archive_uid = '${sha256(body)}'`, () => teased(body));
    expect((await feed.article()).archiveUid).toBeNull();
    await feed.crawl();
    expect(await feed.article()).toMatchObject({ archiveUid: sha256(body), editedAt: null });
  });
});

describe('a source with no feed', () => {
  it('takes articles from a listing', async () => {
    const cards = ['gliders', 'balloons', 'airships'].map((name) => {
      const url = site.put(`/news/all-about-${name}`, page(prose(name)));
      return `<li><a href="${url}"><h2>What we learned about ${name} this year</h2></a></li>`;
    });
    const listing = await follow(
      desk,
      site.put('/news', `<html><body><main><ul>${cards.join('')}</ul></main></body></html>`),
      { format: 'listing' },
    );
    expect(await listing.crawl()).toMatchObject({ created: 3 });
    expect(await listing.crawl()).toMatchObject({ created: 0, existing: 3 });
    expect((await listing.articles())[0].revisions.at(-1).text).toContain('priced airships');
  });

  it('makes news of each change to a watched page, and of nothing else', async () => {
    const watched = await follow(desk, `${site.url}/prices`, { format: 'page', selector: '#prices' });
    const show = (price, advert) => (
      site.put('/prices', page(`<p id="prices">Input costs $${price}.</p><p>${advert}</p>`)),
      watched.crawl()
    );
    await show(3, 'One advert');
    await show(3, 'Another advert');
    await show(2, 'Another advert');
    const [{ revisions, rankedAt, editedAt }] = await watched.articles();
    expect(revisions.map(({ text }) => text)).toEqual(['Input costs $3.', 'Input costs $2.']);
    expect(rankedAt).toEqual(editedAt);
  });
});
