import { beforeAll, expect, it } from 'vitest';
import { RawArchive } from '@/lib/archive/raw-archive';
import { raiseTombstones } from '@/lib/archive/tombstones';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { viewOriginal } from '@/lib/archive/view-original';
import { sha256 } from '@/lib/core/ids';
import { urlKeyOf } from '@/lib/sources/keys';
import { eraseArticle, eraseOriginal, eraseSource } from '@/lib/upkeep/erase';
import { previewErasure } from '@/lib/upkeep/preview-erasure';
import { follow, followFeed, page, prose, useSite } from '../support/crawling';
import { signedIn, useDesk } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';

const desk = useDesk();
const site = useSite();
let erasure;
beforeAll(async () => {
  erasure = { userId: (await signedIn(desk, 'admin')).id, reason: 'Asked for.' };
});

const feedAt = (path) => followFeed(desk, site, { fullText: false }, path);
const entry = (name, more) => ({ title: name, link: `${site.url}/${name}`, guid: name, content: prose(name), ...more });
const titles = async (feed) => (await feed.articles()).map(({ title }) => title).sort();
const stands = async (content) => Boolean((await new RawArchive(desk.db).getByUid(sha256(content)))?.content);

it('leaves shared bytes with the source that was not named, under its own details', async () => {
  const [gone, kept] = [await feedAt('/gone'), await feedAt('/kept')];
  const shared = (name) => entry(name, { content: 'Comments' });
  await gone.publish(shared('Wibblet'), shared('Wobblet'));
  await kept.publish(shared('stays'));
  expect(await previewErasure(desk.db, 'source', gone.id)).toMatchObject([{ sourceId: gone.id, articles: 2 }]);
  expect(await previewErasure(desk.db, 'original', sha256('Comments'))).toMatchObject([
    { articles: 2 },
    { articles: 1 },
  ]);

  await eraseSource(desk, gone.id, erasure);
  await kept.publish(shared('later'), shared('stays'));
  expect(await titles(kept)).toEqual(['later', 'stays']);
  expect((await viewOriginal(desk.db, sha256('Comments'))).details.title).toBe('stays');
  expect(await columnsHolding(desk, 'bblet')).toEqual([]);
});

it('takes the bytes with their last holder, and keeps them again for a new one', async () => {
  const [first, second] = [await feedAt('/first'), await feedAt('/second')];
  await first.publish(entry('one', { content: 'Read more' }));
  await eraseArticle(desk, (await first.articles())[0].id, erasure);
  expect(await stands('Read more')).toBe(false);
  await second.publish(entry('two', { content: 'Read more' }));
  expect([await stands('Read more'), (await verifyArchive(desk.db)).faults]).toEqual([true, []]);
});

it.each([
  ['its id', (article) => eraseArticle(desk, article.id, erasure)],
  ['its hash', (article) => eraseOriginal(desk, article.archiveUid, erasure)],
])('goes on reading a changelog whose entries share a link, after erasing one by %s', async (way, erase) => {
  const log = await feedAt('/log');
  const release = (name) => entry(name, { link: `${site.url}/changelog`, content: prose(name + way) });
  await log.publish(release('v2'), release('v1'));
  await erase((await log.articles()).find(({ title }) => title === 'v1'));
  await log.publish(release('v3'), release('v2'), release('v1'));
  expect(await titles(log)).toEqual(['v2', 'v3']);
});

it('goes on watching a page after an earlier original of it is erased', async () => {
  const watched = await follow(desk, `${site.url}/prices`, { format: 'page' });
  const publish = (subject) => (site.put('/prices', page(prose(subject))), watched.crawl());
  await publish('Quaggle');
  await publish('a second price');
  await eraseOriginal(desk, sha256(page(prose('Quaggle'))), erasure);
  await publish('a third price');
  expect((await watched.articles())[0].revisions).toHaveLength(2);
  expect(await columnsHolding(desk, 'Quaggle')).toEqual([]);
});

it('takes every revision with the current original, and keeps the entry out however it is edited', async () => {
  const feed = await feedAt('/edited');
  const publish = (subject) => feed.publish(entry('post', { content: prose(subject) }));
  await publish('Snerdle');
  await publish('its correction');
  await eraseOriginal(desk, sha256(prose('its correction')), erasure);
  await publish('Snerdle anew');
  expect([await titles(feed), await columnsHolding(desk, 'Snerdle')]).toEqual([[], []]);
});

it('repeats an erasure without complaint, and refuses an id that never was', async () => {
  const feed = await feedAt('/twice');
  await feed.publish(entry('twice'));
  const [{ id }] = await feed.articles();
  await eraseArticle(desk, id, erasure);
  await eraseArticle(desk, id, erasure);
  await expect(eraseArticle(desk, 'unknown', erasure)).rejects.toMatchObject({ code: 'not_found' });
});

it('honours the address tombstone of an earlier release, except where the address is shared', async () => {
  const feed = await feedAt('/old');
  const logged = (name) => entry(name, { link: `${site.url}/log` });
  await feed.publish(logged('old'));
  await raiseTombstones(desk.db, 'address', [`${site.url}/log`, `${site.url}/buried`].map(urlKeyOf), erasure);
  await feed.publish(entry('buried'), logged('new'), logged('old'));
  expect(await titles(feed)).toEqual(['new', 'old']);
});
