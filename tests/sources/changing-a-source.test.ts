import { describe, expect, it } from 'vitest';
import { addSource, updateSource } from '@/lib/sources/manage-sources';
import { followOpml } from '@/lib/upkeep/intake';
import { follow, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';
import { rss } from '../support/site';

const desk = useDesk();
const site = useSite();
const add = async (url, settings) =>
  (await desk.transaction((db) => addSource({ ...desk, db }, { url, ...settings }))).source;

describe('adding an address that is already followed', () => {
  it('takes the format, the token and the publisher that were typed', async () => {
    const { id } = await add('https://github.com/larkspur/kiln');
    await add('https://github.com/larkspur/kiln', { format: 'github', token: 'abc', publisher: 'Larkspur' });
    expect(await desk.db.source.findUnique({ where: { id }, include: { publisher: true } })).toMatchObject({
      format: 'github',
      kind: 'community',
      secret: 'abc',
      visibility: 'members',
      publisher: { name: 'Larkspur' },
    });
  });

  it('leaves what was not typed, and all that a list names', async () => {
    const settings = { format: 'listing', title: 'Mine', topic: 'Chips' };
    const { url } = await add(`${site.url}/news`, settings);
    await followOpml(desk, Buffer.from(`<opml><body><outline text="Theirs" xmlUrl="${url}"/></body></opml>`));
    expect(await add(url, { topic: '' })).toMatchObject(settings);
  });

  it("refuses to open a members' source, or to drop a secret", async () => {
    const { url } = await add('https://closed.example/feed', { visibility: 'members' });
    await expect(add(url, { visibility: 'public' })).rejects.toThrow('already followed for members');
    await expect(add(url, { token: 'abc' })).rejects.toThrow('takes a cookie, not a token');
  });
});

describe('saving a source', () => {
  it("makes it a community when its format is corrected to a community's", async () => {
    const { id } = await add('https://github.com/larkspur/loom');
    expect(await updateSource(desk, id, { format: 'github', kind: 'publication' })).toMatchObject({
      kind: 'community',
    });
    await expect(updateSource(desk, id, { kind: 'publication' })).rejects.toThrow('always a community');
  });

  it.each([
    ['https://paid.example/feed', { cookie: 'a=b' }],
    ['imaps://me:pw@mail.example', {}],
  ])('refuses to call %s public', async (url, settings) => {
    const { id } = await add(url, settings);
    await expect(updateSource(desk, id, { visibility: 'public' })).rejects.toThrow('always for members');
  });
});

describe('a change during a crawl', () => {
  const feedOf = (title) => rss([{ title, link: `${site.url}/${title}`, content: prose(title) }]);

  /** Crawls a source whose address answers by `answer`, but only once `changes` are saved. */
  async function crawlWhileSaving(changes, answer) {
    const source = await follow(desk, `${site.url}/old`);
    site.put('/old', (_, response) => void updateSource(desk, source.id, changes).then(() => answer(response)));
    await source.crawl().catch(() => null);
    return source;
  }

  it('keeps the new address, and reads that', async () => {
    const url = site.put('/new', feedOf('wanted'));
    const location = site.put('/moved', feedOf('unwanted'), { etag: '"moved"' });
    const source = await crawlWhileSaving({ url }, (response) => response.writeHead(301, { location }).end());
    expect(await source.source()).toMatchObject({ url, etag: null });
    expect(await source.articles()).toMatchObject([{ title: 'wanted' }]);
  });

  it("does not blame the new address for the old one's failure", async () => {
    const url = site.put('/new', feedOf('wanted'));
    const source = await crawlWhileSaving({ url }, (response) => response.writeHead(404).end());
    expect(await source.source()).toMatchObject({ url, failures: 0, lastError: null });
  });

  it('keeps the new name', async () => {
    const source = await crawlWhileSaving({ title: 'Mine' }, (response) => response.end(feedOf('named')));
    expect(await source.source()).toMatchObject({ title: 'Mine', failures: 0 });
  });
});
