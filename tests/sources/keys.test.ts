import fc from 'fast-check';
import { expect, it } from 'vitest';
import { listArticles } from '@/lib/articles/article-summary';
import { previewSource } from '@/lib/ingest/preview-source';
import { withoutKeys } from '@/lib/sources/address';
import { keysIn, secretsIn } from '@/lib/sources/credentials';
import { addSource, updateSource } from '@/lib/sources/manage-sources';
import { STARTER_SOURCES } from '@/lib/sources/starter-sources';
import { followFeed, page, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';

const desk = useDesk();
const site = useSite();
const KEY = '3b1f0c9a7d2e48569aa04c1de7f2b683';

it.each([
  `https://a.example/rss/${KEY}`,
  `https://a.example/feed-${KEY.toUpperCase()}.xml`,
  `https://a.example/feed?t=${KEY}`,
  `https://a.example/feed?${KEY}`,
  `https://bridge.example/?url=${encodeURIComponent(`https://a.example/rss/${KEY}`)}`,
  'https://a.example/podcast/12/private/7c9e6679-7425-40de-944b-e07fc1f90ae7.rss',
  'https://a.example/feeds/x8kq2m0zr5tw7vbn.xml',
  'https://a.example/feed?u=Zk3_pQ9x-Lm2Vb7TnR4s',
  'https://a.example/feed?u=aGVsbG8%2BV29y%2FbGQxMjM0NTY3OEFiQ2Q%3D',
  'https://www.google.com/alerts/feeds/04175468913983673025/4428013283581841004',
  `https://www.youtube.com/feeds/videos.xml?channel_id=UCXZCJLdBC09xxGZ6gcdrc6A&t=${KEY}`,
  'https://ada:pw@a.example/feed',
  'https://a.example/feed?token=abc',
])('takes %s for private', (address) => {
  expect(secretsIn(address)).not.toEqual([]);
});

it.each([
  'https://www.youtube.com/feeds/videos.xml?channel_id=UCXZCJLdBC09xxGZ6gcdrc6A',
  'https://www.youtube.com/channel/UCbfYPyITQ-7l4upoX8nvctg',
  'https://www.youtube.com/feeds/videos.xml?playlist_id=PLZHQObOWTQDNU6R1_67000Dx_ZCJB-3pi',
  'https://bsky.app/profile/did:plc:z72i7hdynmk6r22z27h6tvur/rss',
  'https://news.google.com/rss/topics/CAAqJggKIiBDQkFTRWdvSUwyMHZNRGRqTVhZU0FtVnVHZ0pWVXlnQVAB',
  'https://news.google.com/rss/search?q=large+language+models+when:7d&hl=en-US&ceid=US:en',
  'https://www.blogger.com/feeds/8474926331452026626/posts/default',
  'https://feeds.feedburner.com/TheMachineLearningWeekly2026',
  'https://huggingface.co/meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8',
  'https://a.example/thema/kuenstlicheintelligenz/feed',
  `https://a.example/tag/${encodeURIComponent('人工智能与大模型')}/feed`,
])('takes %s for public', (address) => {
  expect(secretsIn(address)).toEqual([]);
});

it('takes every starter source for public', () => {
  expect(STARTER_SOURCES.filter(({ url }) => secretsIn(url).length > 0)).toEqual([]);
});

it('finds any hex key, and leaves it in no link', () => {
  const places = fc.constantFrom('/rss/KEY', '/KEY.xml', '/feed_KEY/all', '/p?a=1&z=KEY', '/p#KEY');
  const keys = fc.uint8Array({ minLength: 10, maxLength: 32 }).map((bytes) => Buffer.from(bytes).toString('hex'));
  const at = (place, key) => `https://a.example${place.replace('KEY', key)}`;
  fc.assert(
    fc.property(keys, places, places, (key, inSource, inLink) => {
      expect(withoutKeys(at(inLink, key), keysIn(at(inSource, key)))).not.toContain(key);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('keeps a feed with a key for members, and says so in its preview', async () => {
  const feed = await followFeed(desk, site, {}, `/closed/${KEY}`);
  await feed.publish({ title: 'For subscribers', link: '/posts/one', content: prose('one') });
  expect(await feed.articles()).toHaveLength(1);
  expect((await listArticles(desk.database.visitors, { limit: 50 })).items).toEqual([]);
  const { audience } = await previewSource(desk, { url: `${site.url}/closed/${KEY}` });
  expect(audience).toEqual({ visibility: 'members', closedBy: 'key' });
});

it("takes only its own key from a published feed's links, and still reads their pages", async () => {
  const longId = '0a1b2c3d4e5f60718293a4b5c6d7e8f9';
  site.put(`/read/${KEY}/two`, page(prose('the page behind the key')));
  const feed = await followFeed(desk, site, { visibility: 'public' }, `/open/${KEY}`);
  await feed.publish(
    { title: 'In a parameter', link: `${site.url}/posts/${longId}?r=${KEY}&page=2`, content: prose('first') },
    { title: 'In the path', link: `${site.url}/read/${KEY}/two`, description: 'A teaser.' },
  );
  const { items } = await listArticles(desk.database.visitors, { limit: 50 });
  expect(items.map(({ url }) => url).sort()).toEqual([`${site.url}/`, `${site.url}/posts/${longId}?page=2`]);
  expect(JSON.stringify((await feed.articles()).map(({ revisions }) => revisions))).toContain('behind the key');
});

it('closes a source whose address gains a key, until an admin opens it', async () => {
  const { id } = (await addSource(desk, { url: `${site.url}/plain`, paused: true })).source;
  const save = async (key, visibility) =>
    (await updateSource(desk, id, { url: `${site.url}/plain?t=${key}`, visibility })).visibility;
  expect(await save(KEY, 'public')).toBe('members');
  expect(await save(KEY, 'public')).toBe('public');
  expect(await save(KEY, undefined)).toBe('public');
  expect(await save(`ff${KEY}`, 'public')).toBe('members');
});
