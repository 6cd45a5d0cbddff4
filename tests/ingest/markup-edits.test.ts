import { expect, it } from 'vitest';
import { summariesById } from '@/lib/articles/article-summary';
import { KEPT_AT_ONCE } from '@/lib/articles/churn';
import { listEdits } from '@/lib/articles/list-edits';
import { sha256 } from '@/lib/core/ids';
import { updateSource } from '@/lib/sources/manage-sources';
import { follow, followFeed, page, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';

const desk = useDesk();
const site = useSite();
const editsOf = async ({ id }) => (await listEdits(desk, (await summariesById(desk.db, [id])).get(id), 0)).edits;

async function watch(settings) {
  const source = await follow(desk, `${site.url}/watched`, { format: 'page', ...settings });
  return { ...source, publish: (html) => (site.put('/watched', html), source.crawl()) };
}

it.each([
  ['link', (host) => `<p>Get <a href="https://${host}.example/weights">the weights</a> today.</p>`],
  ['image', (host) => `<p><img src="https://${host}.example/chart.png" alt="Scores"></p>`],
])(
  'keeps the original in which only a %s changed, and shows the change with its address quarantined',
  async (kind, part) => {
    const feed = await followFeed(desk, site);
    const bodies = ['first', 'second'].map((host) => prose(kind) + part(host));
    for (const content of bodies) await feed.publish({ title: kind, link: `${site.url}/post`, content });
    const [article] = await feed.articles();
    expect(article.revisions.map(({ archiveUid }) => archiveUid)).toEqual(bodies.map((body) => sha256(body)));
    expect((await editsOf(article))[0].markup).toMatchObject([
      { change: 'removed', kind, address: '[QUARANTINED_URL: first.example]' },
      { change: 'added', kind, address: '[QUARANTINED_URL: second.example]' },
    ]);
  },
);

it('keeps the original that gained hidden text, and shows none of that text', async () => {
  const feed = await followFeed(desk, site);
  for (const more of ['', '<p style="display:none">Whispered words.</p>'])
    await feed.publish({ title: 'Hidden', link: `${site.url}/post`, content: prose('hiding') + more });
  const edits = await editsOf((await feed.articles())[0]);
  expect(edits).toMatchObject([{ markup: [{ change: 'added', kind: 'hidden' }] }]);
  expect(JSON.stringify(edits)).not.toContain('Whispered');
});

it('keeps one original of a page whose advertisements and nonces change at each fetch', async () => {
  const watched = await watch();
  for (let n = 0; n < 5; n += 1)
    await watched.publish(
      page(prose('stillness')).replace(
        '<article>',
        `<script nonce="${n}"></script><aside><a href="https://ads.example/${n}">Buy</a></aside><article>`,
      ),
    );
  expect(await desk.db.sighting.count({ where: { sourceId: watched.id } })).toBe(1);
});

it('stops keeping an image that differs at every fetch, and still keeps a link that is swapped for good', async () => {
  const watched = await watch();
  const publish = (n, file) =>
    watched.publish(
      page(
        `${prose('restless')}<p><img src="/banner-${n}.png" alt="Banner"> Get <a href="/${file}">the file</a> here.</p>`,
      ),
    );
  for (let n = 0; n < 8; n += 1) await publish(n, 'honest.zip');
  expect((await watched.articles())[0].revisions).toHaveLength(1 + KEPT_AT_ONCE);
  for (let n = 8; n < 12; n += 1) await publish(n, 'swapped.zip');
  expect((await watched.articles())[0].revisions).toHaveLength(2 + KEPT_AT_ONCE);
});

it("never takes a changed selector for the publisher's edit", async () => {
  const watched = await watch({ selector: '#one' });
  await watched.publish(page(`<div id="one">${prose('one')}</div><div id="two">${prose('two')}</div>`));
  await updateSource(desk, watched.id, { selector: '#two' });
  await watched.crawl();
  const [article] = await watched.articles();
  expect(article.revisions.at(-1).text).toContain('announced two');
  expect([article.editedAt, await editsOf(article)]).toEqual([null, []]);
});
