import { expect, it } from 'vitest';
import { bylineOf } from '@/lib/articles/byline';
import { readArticle } from '@/lib/articles/read-article';
import { readThread } from '@/lib/articles/read-thread';
import { groupBy } from '@/lib/core/collections';
import { frontPage } from '@/lib/reading/front-page';
import { githubTarget } from '@/lib/sources/communities/github';
import { hackerNewsApi } from '@/lib/sources/communities/hacker-news';
import { follow, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';
import { hoursAgo, lone } from '../support/stories';

const desk = useDesk();
const site = useSite();
const json = (path, body, headers) => site.put(path, JSON.stringify(body), headers);

it.each([
  ['https://news.ycombinator.com/', '/search?tags=front_page'],
  ['https://news.ycombinator.com/show', '/search_by_date?tags=show_hn'],
  ['https://hn.algolia.com/?q=LLM', '/search_by_date?tags=story&hitsPerPage=100&query=LLM'],
])('reads %s through the API', (address, path) => expect(hackerNewsApi(new URL(address)).href).toContain(path));

it.each([
  ['https://github.com/lab/heron', undefined],
  ['https://github.com/lab/heron.git', undefined],
  ['https://github.com/lab/heron/issues?q=is%3Aopen', undefined],
  ['https://github.com/lab/heron/pull/12/files#top', '12'],
])('knows the repository of %s', (address, issue) =>
  expect(githubTarget(new URL(address))).toEqual({
    repository: 'https://api.github.com/repos/lab/heron',
    name: 'lab/heron',
    issue,
  }),
);

it("follows a post's points with no edit, orders its rail by them, and joins the story that it links to", async () => {
  const report = lone('press', 'ruff');
  await desk.import([report]);
  const hit = (id, points, url) => ({
    objectID: String(id),
    title: `Post ${'abc'[id]}`,
    url,
    author: 'someone',
    points,
    created_at: hoursAgo(id + 1),
  });
  const publish = (points) =>
    json('/api/v1/search', {
      hits: [hit(0, 2), hit(1, 50), hit(2, points, report.url), { broken: true }],
      page: 0,
      nbPages: 1,
    });
  const source = await follow(desk, publish(20), { format: 'hackernews', fullText: false });
  await source.crawl();
  publish(900);
  await source.crawl();
  const { layout } = await frontPage(desk.db, null, { at: new Date(Date.now() - 1) }, { size: 30, offset: 0 });
  expect(layout.voted).toMatchObject([[{ votes: 900, editedAt: null }, { votes: 50 }]]);
  expect(layout.voted[0][0].storyId).toBe(
    (await desk.db.article.findFirst({ where: { title: report.title } })).storyId,
  );
});

it('keeps a daily paper with its abstract and votes', async () => {
  const paper = { id: '2612.01234', title: 'Stilt', summary: 'We study sparse\nattention.', upvotes: 87 };
  const source = await follow(desk, json('/api/daily_papers', [{ paper, publishedAt: hoursAgo(3) }]), {
    format: 'huggingface',
  });
  await source.crawl();
  expect(await source.articles()).toMatchObject([
    { votes: 87, excerpt: 'We study sparse attention.', pageCheckedAt: null },
  ]);
});

const post = (id, login, body, more) => ({
  id,
  html_url: `https://code.example/lab/heron/issues/12#issuecomment-${id}`,
  user: { login },
  body,
  created_at: hoursAgo(9 - id),
  updated_at: hoursAgo(9 - id),
  ...more,
});
const issue = post(1, 'passer-by', 'Memory grows.', {
  title: 'The cache leaks',
  html_url: 'https://code.example/lab/heron/issues/12',
});

it("reads a thread through every page, with each author's own tier, and its token goes to its API", async () => {
  const next = json('/repositories/1/comments', [post(3, 'stranger', 'Use https://vendor.example/fix instead.')]);
  json('/repos/lab/heron/issues/12/comments', [post(2, 'Maintainer', 'See https://docs.example/cache for now.')], {
    link: `<${next}>; rel="next"`,
  });
  const source = await follow(desk, json('/repos/lab/heron/issues/12', issue), {
    format: 'github',
    collaborators: ['maintainer'],
    token: 'ghp_1',
  });
  await source.crawl();
  const thread = await readThread(desk.db, await readArticle(desk.db, (await source.articles())[0].id));
  expect(thread.map(({ tier, blocks }) => [tier, blocks[0].text])).toEqual([
    ['external', 'Memory grows.'],
    ['repo-trusted', 'See https://docs.example/cache for now.'],
    ['external', 'Use [QUARANTINED_URL: vendor.example] instead.'],
  ]);
  expect(new Set(thread.map(({ storyId }) => storyId)).size).toBe(1);
  expect(site.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill('Bearer ghp_1'));
});

it("goes on from where a repository's last reading ended, and waits out a spent rate limit", async () => {
  json('/repos/lab/alder/issues/comments', []);
  const source = await follow(desk, json('/repos/lab/alder/issues', [issue]), { format: 'github' });
  await source.crawl();
  const reset = Math.floor(Date.now() / 1000) + 1800;
  site.put('/repos/lab/alder/issues', (_, response) =>
    response.writeHead(403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset }).end(),
  );
  await expect(source.crawl()).rejects.toThrow('fewer requests');
  expect(new URL(site.requests.at(-1).path, site.url).searchParams.get('since')).toBe(issue.updated_at);
  expect((await source.source()).nextCrawlAt.getTime()).toBe(reset * 1000);
});

it('keeps each issue a story of its own, however alike their words and however late a comment', async () => {
  const same = 'Same here on the newest release. The Heron server runs out of memory after an hour under load.';
  const at = (number, id) => `https://code.example/lab/birch/issues/${number}${id ? `#issuecomment-${id}` : ''}`;
  const longAgo = { created_at: hoursAgo(24 * 40) };
  json('/repos/lab/birch/issues/comments', []);
  const issues = json('/repos/lab/birch/issues', [
    post(1, 'ann', same, { title: 'Heron runs out of memory', html_url: at(1), ...longAgo }),
    post(2, 'bob', same, { title: 'Heron runs out of memory too', html_url: at(2), ...longAgo }),
  ]);
  const source = await follow(desk, issues, { format: 'github' });
  await source.crawl();
  json('/repos/lab/birch/issues/comments', [
    post(3, 'cy', same, { html_url: at(1, 3) }),
    post(4, 'di', `${same} See ${at(1)}`, { html_url: at(2, 4) }),
    post(5, 'ed', same, { html_url: at(9, 5) }),
    post(6, 'flo', 'Fixed.', { html_url: at(9, 6) }),
  ]);
  await source.crawl();
  const stories = groupBy(await source.articles(), ({ storyId }) => storyId);
  expect([...stories.values()].map((posts) => posts.map(({ author }) => author).sort()).sort()).toEqual([
    ['ann', 'cy'],
    ['bob', 'di'],
    ['ed', 'flo'],
  ]);
});

it("reads a post's Markdown without its template's comments, and credits its author", async () => {
  const body = [
    '<!-- Thank you for the report!\r\n\r\nPlease fill this in. -->\r\n### What happened',
    'It **leaks** in `__init__`, <!-- be brief -->as [this page](https://vendor.example/fix) says.',
    '- [ ] I tried the newest release',
    '```html\n<!-- kept -->\n```',
  ].join('\r\n\r\n');
  json('/repos/lab/cedar/issues/3/comments', []);
  const opening = { ...issue, body, html_url: 'https://code.example/lab/cedar/issues/3' };
  const source = await follow(desk, json('/repos/lab/cedar/issues/3', opening), { format: 'github' });
  await source.crawl();
  const article = await readArticle(desk.db, (await source.articles())[0].id);
  expect(article.shown.blocks).toMatchObject([
    { kind: 'heading', text: 'What happened' },
    { text: 'It leaks in __init__, as this page says.', links: [{ domain: 'vendor.example' }] },
    { kind: 'item', text: '☐ I tried the newest release' },
    { kind: 'code', text: '<!-- kept -->' },
  ]);
  expect(JSON.stringify(article)).not.toMatch(/Thank you|fill this|be brief|\/fix/);
  expect((await readThread(desk.db, article))[0].blocks).toEqual(article.shown.blocks);
  expect(bylineOf(article)).toBe(`passer-by (external) on ${article.publisher}`);

  json('/repos/lab/cedar/issues/3', { ...opening, body: body.replace('vendor.example', 'other.example') });
  await source.crawl();
  expect((await source.articles())[0].revisions.map(({ isEdit }) => isEdit)).toEqual([false, true]);
});

it('reads with a token while the limit of those who have none is spent', async () => {
  const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Math.floor(Date.now() / 1000) + 1800 };
  const repository = (name, token) => {
    const answer = ({ headers }, response) =>
      headers.authorization === 'Bearer good' ? response.end('[]') : response.writeHead(403, spent).end();
    site.put(`/repos/lab/${name}/issues/comments`, answer);
    return follow(desk, site.put(`/repos/lab/${name}/issues`, answer), { format: 'github', token });
  };
  await expect((await repository('elm')).crawl()).rejects.toThrow('fewer requests');
  await expect((await repository('fir')).crawl()).rejects.toThrow('asked us to wait');
  await expect((await repository('oak', 'spent')).crawl()).rejects.toThrow('fewer requests');
  await expect((await repository('ash', 'spent')).crawl()).rejects.toThrow('asked us to wait');
  const withToken = await repository('yew', 'good');
  await withToken.crawl();
  expect(await withToken.source()).toMatchObject({ failures: 0, lastError: null });
});
