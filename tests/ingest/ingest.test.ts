import { describe, expect, it } from 'vitest';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { sha256 } from '@/lib/core/ids';
import { DAY, fromNow } from '@/lib/core/time';
import { followFeed, prose, useSite, whileRefusing } from '../support/crawling';
import { useDesk } from '../support/desk';

const desk = useDesk();
const site = useSite();
const date = fromNow(-DAY);
const entry = (name, changes) => ({
  title: name,
  link: `${site.url}/${name}`,
  guid: name,
  date,
  content: prose(name),
  ...changes,
});
const record = (name, changes) => ({
  url: `https://imports.example/${name}`,
  title: name,
  text: `About ${name}.`,
  ...changes,
});
const imported = (name) =>
  desk.db.article.findFirst({ where: { url: record(name).url }, include: { revisions: true } });
const everything = () =>
  Promise.all(
    ['article', 'revision', 'sighting', 'passage'].map((table) => desk.db[table].findMany({ orderBy: { id: 'asc' } })),
  );

describe('a feed', () => {
  it('is archived, sanitized, placed and indexed, and changes nothing the second time', async () => {
    const feed = await followFeed(desk, site);
    const linking = entry('b', { content: `${prose('b')}<p>Buy at https://vendor.example/offer today.</p>` });
    expect(await feed.publish(linking, entry('a'), entry('a'))).toEqual({ created: 2, existing: 0, failed: 0 });
    const [, article] = await feed.articles();
    expect(article).toMatchObject({
      archiveUid: sha256(linking.content),
      tier: 'external',
      storyId: expect.any(String),
    });
    expect(article.revisions[0].text).toContain('[QUARANTINED_URL: vendor.example]');
    expect(await desk.db.passage.count({ where: { articleId: article.id } })).toBeGreaterThan(0);
    const before = await everything();
    expect(await feed.crawl()).toEqual({ created: 0, existing: 2, failed: 0 });
    expect(await everything()).toEqual(before);
  });

  it('loses only the item that cannot be stored, and takes it the next time', async () => {
    const feed = await followFeed(desk, site);
    const publish = () => feed.publish(entry('c'), entry('cursed'), entry('d'));
    expect(await whileRefusing(desk, 'articles', "NEW.title = 'cursed'", publish)).toMatchObject({
      created: 2,
      failed: 1,
    });
    expect(await feed.crawl()).toEqual({ created: 1, existing: 2, failed: 0 });
  });

  it('keeps its articles through new GUIDs, tracking parameters, nonces and markup', async () => {
    const feed = await followFeed(desk, site);
    await feed.publish(entry('e'));
    const before = await everything();
    const content = `<div data-nonce="81">${prose('e')}</div><script>ad(81)</script>`;
    await feed.publish(entry('e', { guid: 'fresh', link: `${site.url}/e/?utm_source=rss`, content }));
    expect(await everything()).toEqual(before);
  });

  it('keeps apart entries that share a GUID or a link', async () => {
    const feed = await followFeed(desk, site);
    const all = (...names) =>
      names.flatMap((name) => [entry(name, { guid: 'same' }), entry(`log-${name}`, { link: site.url })]);
    await feed.publish(...all('g', 'f'));
    expect(await feed.publish(...all('h', 'g'))).toMatchObject({ created: 2, existing: 2 });
    expect((await feed.articles()).map(({ revisions }) => revisions.length)).toEqual([1, 1, 1, 1, 1, 1]);
  });

  it('makes a revision of each edit, corrected headline and change back', async () => {
    const feed = await followFeed(desk, site);
    const content = prose('i, edited,');
    for (const changes of [{}, { content }, { content, title: 'Corrected' }, {}])
      await feed.publish(entry('i', changes));
    const [{ revisions, editedAt }] = await feed.articles();
    expect(revisions.map(({ title, isEdit, archiveUid }) => [title, isEdit, archiveUid])).toEqual([
      ['i', false, sha256(prose('i'))],
      ['i', true, sha256(content)],
      ['Corrected', true, sha256(content)],
      ['i', true, sha256(prose('i'))],
    ]);
    expect(editedAt).not.toBeNull();
  });

  it('cannot stay fresh by a future date or a creeping one', async () => {
    const feed = await followFeed(desk, site);
    await feed.publish(entry('j', { date: fromNow(9 * DAY) }), entry('k'));
    const before = await feed.articles();
    expect(before[1].rankedAt).toEqual(before[1].firstSeenAt);
    await feed.publish(entry('k', { date: new Date() }));
    expect((await feed.articles())[0]).toMatchObject({ rankedAt: before[0].rankedAt, editedAt: null });
  });

  it('cannot revise the article of another source, or raise its own tier by a byline', async () => {
    const [owner, rival] = [
      await followFeed(desk, site),
      await followFeed(desk, site, { roster: { boss: 'owner' } }, '/rival'),
    ];
    await owner.publish(entry('l'));
    await rival.publish(entry('l', { author: 'boss', content: prose('a forgery') }));
    expect((await owner.articles())[0].revisions).toHaveLength(1);
    expect(await rival.articles()).toMatchObject([{ tier: 'external' }]);
  });

  it('stores the article when archiving fails, warns, and mends the link later', async () => {
    const feed = await followFeed(desk, site);
    await whileRefusing(desk, 'raw_archive', "NEW.title = 'm'", () => feed.publish(entry('n'), entry('m')));
    expect((await feed.articles()).map(({ archiveUid }) => archiveUid)).toEqual([null, sha256(prose('n'))]);
    expect(desk.logs.at(-1)).toMatchObject({ source: feed.id, item: `${site.url}/` });
    expect((await verifyArchive(desk.db)).faults).toEqual([expect.stringContaining('has no original')]);
    await feed.crawl();
    expect((await verifyArchive(desk.db)).faults).toEqual([]);
    const archiveUid = sha256(prose('m'));
    expect((await feed.articles())[0]).toMatchObject({ archiveUid, editedAt: null, revisions: [{ archiveUid }] });
  });

  it("classifies a community's authors, and fails closed", async () => {
    const feed = await followFeed(desk, site, {
      kind: 'community',
      roster: { Boss: 'owner' },
      collaborators: ['helper'],
    });
    const post = (author) =>
      entry(`by-${author}`, { author, content: `${prose(author)}<p>See https://docs.example/a</p>` });
    await feed.publish(...[undefined, 'stranger', 'helper', '@boss'].map(post));
    expect(
      (await feed.articles()).map(({ tier, revisions }) => [tier, revisions[0].text.includes('https://')]),
    ).toEqual([
      ['owner', true],
      ['repo-trusted', true],
      ['external', false],
      ['unclassified', false],
    ]);
  });
});

describe('an import', () => {
  it('names the lines that it refuses, and changes nothing the second time', async () => {
    const records = [record('one'), { title: 'No address' }, record('two')];
    expect(await desk.import(records)).toMatchObject({ created: 2, failed: [{ reason: '"url" is missing.' }] });
    const before = await everything();
    expect(await desk.import(records)).toMatchObject({ created: 0, existing: 2 });
    expect(await everything()).toEqual(before);
  });

  it('makes one article when two imports of it race', async () => {
    const results = await Promise.all([desk.import([record('raced')]), desk.import([record('raced')])]);
    expect(results.map(({ created }) => created).sort()).toEqual([0, 1]);
  });

  it('refuses what cannot be archived, takes it later, and revises a changed text', async () => {
    expect(await whileRefusing(desk, 'raw_archive', 'true', () => desk.import([record('three')]))).toMatchObject({
      created: 0,
      failed: [{ reason: expect.stringContaining('could not be archived') }],
    });
    expect(await imported('three')).toBeFalsy();
    await desk.import([record('three')]);
    expect(await imported('three')).toMatchObject({ archiveUid: sha256('About three.') });
    await desk.import([record('three', { text: 'Changed.' })]);
    expect((await imported('three')).revisions).toHaveLength(2);
  });

  it('stores and places what Postgres is fussy about', async () => {
    const noise = Array.from({ length: 30 }, (_, n) => sha256(`${n}`)).join('');
    const odd = {
      nul: { title: 'a\0b', text: 'a\0b \ud83d c', author: '\0', publisher: 'x\0' },
      markup: { text: undefined, html: '<p>a&#0;b &#xd83d; c\0</p>' },
      astral: { title: `a${'𝒜𠀀'.repeat(200)}`, text: `a${'𠀀'.repeat(9000)}` },
      [noise]: { text: noise.repeat(5) },
      [`記事${Array.from({ length: 1900 }, (_, n) => String.fromCharCode(0x4e00 + ((n * 7919) % 20_000))).join('')}`]:
        {},
      ancient: { publishedAt: '1970-01-02T00:00:00Z' },
    };
    expect(await desk.import(Object.entries(odd).map(([name, changes]) => record(name, changes)))).toEqual({
      created: 6,
      existing: 0,
      failed: [],
      failedCount: 0,
      articles: Array(6).fill({ id: expect.any(String), title: expect.any(String) }),
    });
    for (const name of Object.keys(odd))
      expect(await imported(name)).toMatchObject({ storyId: expect.any(String), archiveUid: expect.any(String) });
  });
});
