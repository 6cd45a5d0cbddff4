import { expect, it } from 'vitest';
import { parseListing } from '@/lib/sources/parse/parse-listing';

const page = (
  main: string,
) => `<title>News</title><header><a href="/products/heron">Try our newest model today</a></header>
  <main><h1>Newsroom</h1><a href="/news/tag/safety">Safety</a><a href="/press-kit">Press kit</a>${main}<a href="?page=2">Next</a></main>
  <footer><a href="/legal/use">Read our usage policy</a></footer>`;
const list = (main: string, selector?: string) =>
  parseListing({ body: Buffer.from(page(main)), url: 'https://lab.example/news', selector }).items.map(
    ({ url, title, publishedAt }) => [new URL(url).pathname, title, publishedAt?.toISOString().slice(0, 10)],
  );
const POSTS = [
  ['/news/heron-2', 'Introducing Heron 2', '2025-03-05'],
  ['/news/evals', 'How we test our models', '2025-03-01'],
];
const cards = (card: (path: string, title: string, day: string) => string) =>
  POSTS.map(([path = '', title = '', date = '']) => card(path, title, date.slice(-1))).join('');

it.each<[string, Parameters<typeof cards>[0]]>([
  [
    'a link around each card',
    (path, title, day) => `<a href="${path}"><span>Product</span><h3>${title}</h3><div>Mar ${day}, 2025</div></a>`,
  ],
  [
    'cards without headings',
    (path, title, day) =>
      `<a href="${path}"><span>Product</span><span>${title}</span><span>Mar ${day}, 2025</span><p>A summary that is longer than the title.</p></a>`,
  ],
  [
    '"Read more" links',
    (path, title, day) =>
      `<div><a href="${path}"><img></a><h2>${title}</h2><time datetime="2025-03-0${day}">Lately</time><a href="${path}#more">Read more →</a></div>`,
  ],
  [
    'a plain list',
    (path, title, day) =>
      `<li>${day} March 2025 <a href="${path}?utm_source=home">${title}</a> <a href="/author/ann">Ann</a></li>`,
  ],
  [
    'an empty link over each card',
    (path, title, day) => `<div><a href="${path}" aria-label="${title}"></a><p>2025-03-0${day}</p></div>`,
  ],
  [
    'a second link in each card',
    (path, title, day) =>
      `<div><h2><a href="${path}">${title}</a></h2><p>March ${day}, 2025</p><a href="https://code.example/lab/${day}">Code</a></div>`,
  ],
])('finds titles and dates in %s', (_, card) => expect(list(cards(card))).toEqual(POSTS));

it('finds a lone article', () => {
  expect(list('<div><a href="/news/heron-2">Introducing Heron 2</a></div>')).toEqual([
    ['/news/heron-2', 'Introducing Heron 2', undefined],
  ]);
});

it('narrows to what a selector names', () => {
  expect(
    list(
      cards((path, title, day) => `<p class="day${day}"><a href="${path}">${title}</a> 2025-03-0${day}</p>`),
      '.day1',
    ),
  ).toEqual([POSTS[1]]);
});

it('says what is wrong with a selector or a page', () => {
  expect(() => list('', 'a[')).toThrow(/not a valid CSS selector/);
  expect(() => list('', '.absent')).toThrow(/Nothing on the page matches/);
  expect(() => list('')).toThrow(/No links to articles/);
});
