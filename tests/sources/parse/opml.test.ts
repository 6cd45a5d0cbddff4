import { expect, it } from 'vitest';
import { parseOpml, writeOpml } from '@/lib/sources/parse/opml';

it('takes the nearest folder as the topic, each address once, from a sloppy export', () => {
  const opml = `<opml><body><outline text="AI"><outline text="Labs">
    <outline text="R&D" description="a <b>bold</b> lab" xmlURL=" feed://a.example/rss?a=1&copy=2 "/></outline>
    <outline text="B" xmlUrl="https://b.example/rss"></outline><outline text="Bad" xmlUrl="not a url"/></outline>
    <outline text="B again" xmlUrl="https://b.example/rss"/><outline title="C" xmlUrl="https://c.example/rss"/></body></opml>`;
  expect(parseOpml(Buffer.from(opml)).feeds).toEqual([
    { url: 'https://a.example/rss?a=1&copy=2', title: 'R&D', topic: 'Labs' },
    { url: 'https://b.example/rss', title: 'B', topic: 'AI' },
    { url: 'https://c.example/rss', title: 'C', topic: null },
  ]);
});

it('reads back what it writes', () => {
  const feeds = [
    { url: 'https://a.example/rss?a=1&b=2', title: '"Q" & <A> 模型', topic: "Labs' news" },
    { url: 'https://b.example/', title: '', topic: null },
  ];
  expect(parseOpml(Buffer.from(writeOpml(feeds))).feeds).toEqual(feeds);
});

it('refuses a file that is not OPML', () => {
  expect(() => parseOpml(Buffer.from('url,title'))).toThrow(/not an OPML file/);
});
