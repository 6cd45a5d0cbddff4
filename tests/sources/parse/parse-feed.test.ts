import { escapeUTF8 } from 'entities';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseFeed } from '@/lib/sources/parse/parse-feed';

const url = 'https://ann:secret@lab.example/blog/feed.xml?key=secret';
const rss = (...items: string[]) =>
  `<rss version="2.0"><channel><title>Lab</title>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;
const atom = (entry: string) =>
  `<feed xmlns="http://www.w3.org/2005/Atom"><title>Lab</title><entry>${entry}</entry></feed>`;
const json = (item: object) =>
  JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', title: 'Lab', items: [{ id: 1, ...item }] });
const read = (feed: string) =>
  parseFeed({ body: Buffer.from(feed), url }).items.map((item) => ({
    ...item,
    content: Buffer.from(item.content).toString(),
  }));
const first = (feed: string) => read(feed)[0];

describe('titles', () => {
  it.each([
    ['a control character', rss('<title>Back\bspace&#0;</title>'), expect.stringMatching(/^Backspace\ufffd?$/)],
    ['a bare ampersand and an HTML entity', rss('<title>R&D&hellip;</title>'), 'R&D…'],
    ['an entity escaped twice', rss('<title>The lab&amp;#39;s plan</title>'), "The lab's plan"],
    [
      'a tag as its subject',
      atom('<title type="html"><![CDATA[Why &lt;think&gt; leaks]]></title>'),
      'Why <think> leaks',
    ],
    ['a tag as its subject, escaped once', rss('<title>The &lt;div&gt; problem</title>'), 'The <div> problem'],
    ['markup', rss('<title>A &lt;em&gt;new&lt;/em&gt;\n model</title>'), 'A new model'],
    ['a warning before the feed', `\n<b>Warning</b>\n<?xml version="1.0"?>${rss('<title>Late</title>')}`, 'Late'],
    ['a bare page around the feed', `<html><body>${atom('<title>Wrapped</title>')}</body></html>`, 'Wrapped'],
    ['too many characters', rss(`<title>${'a'.repeat(499)}😀</title>`), 'a'.repeat(499)],
  ])('reads one with %s', (_, feed, title) => expect(first(feed)?.title).toEqual(title));

  it('honours a charset in the header or the declaration', () => {
    const titleOf = (prefix: string, contentType?: string) =>
      parseFeed({ body: Buffer.from(prefix + rss('<title>Café</title>'), 'latin1'), contentType, url }).items[0]?.title;
    expect([
      titleOf('', 'text/xml; charset="ISO-8859-1"'),
      titleOf('<?xml version="1.0" encoding="windows-1252"?>'),
    ]).toEqual(['Café', 'Café']);
  });
});

describe('links', () => {
  it.each([
    ['a relative link', rss('<link>post?utm_source=rss</link>'), 'https://lab.example/blog/post'],
    ['a link with no scheme', rss('<link>www.lab.example/post</link>'), 'https://www.lab.example/post'],
    [
      'xml:base',
      atom('<link href="post"/>').replace('<feed', '<feed xml:base="/2025/"'),
      'https://lab.example/2025/post',
    ],
    ['the alternate link', atom('<link rel="edit" href="/edit"/><link href="/post"/>'), 'https://lab.example/post'],
    ['a permalink GUID', rss('<guid>https://lab.example/1</guid>'), 'https://lab.example/1'],
    ['an enclosure', rss('<guid>x</guid><enclosure url="/talk.mp3"/>'), 'https://lab.example/talk.mp3'],
    [
      "FeedBurner's original",
      rss('<link>https://proxy.example/1</link><feedburner:origLink>https://lab.example/1</feedburner:origLink>'),
      'https://lab.example/1',
    ],
    [
      "the feed's address, without its secrets",
      rss('<title>T</title><link>javascript:alert(1)</link>'),
      'https://lab.example/blog/feed.xml',
    ],
    ['a fragment, without the secrets', rss('<link>#v2</link>'), 'https://lab.example/blog/feed.xml#v2'],
  ])('uses %s', (_, feed, expected) => expect(first(feed)?.url).toBe(expected));
});

describe('content', () => {
  it('is kept exactly, in every format', () => {
    const texts = fc
      .array(fc.constantFrom(' ', '\r\n', 'é', '<p>', '<!-- note -->', '&amp;', '</item>', '</description>'))
      .map((parts) => `${parts.join('')}x `);
    fc.assert(
      fc.property(texts, (text) => {
        const feeds = [
          rss(`<description>${escapeUTF8(text)}</description>`),
          rss(`<content:encoded><![CDATA[${text}]]></content:encoded>`),
          atom(`<content type="html">${escapeUTF8(text)}</content>`),
          json({ content_html: text }),
        ];
        expect(feeds.map((feed) => first(feed)?.content)).toEqual(feeds.map(() => text));
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('keeps the entities of inline XHTML', () => {
    expect(first(atom('<content type="xhtml"><div>a &lt; b</div></content>'))).toMatchObject({
      content: '<div>a &lt; b</div>',
      contentType: 'text/html; charset=utf-8',
    });
  });

  it('falls back on a media description, then the title', () => {
    expect(first(atom('<media:group><media:description>A talk.</media:description></media:group>'))?.content).toBe(
      'A talk.',
    );
    expect(first(rss('<title>Only this</title><description> </description>'))).toMatchObject({
      content: 'Only this',
      contentType: 'text/plain; charset=utf-8',
    });
  });

  it('tells a teaser from a whole post', () => {
    const post = 'A full sentence. '.repeat(40);
    const entries = [
      '<description>Short.</description>',
      `<content:encoded>${post} […]</content:encoded>`,
      `<content:encoded>${post}</content:encoded>`,
    ];
    expect(read(rss(...entries.map((entry) => `<link>/a</link>${entry}`))).map(({ isTeaser }) => isTeaser)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('reads authors, dates and comments', () => {
    expect(
      first(
        rss(
          '<title>T</title><author>ann@lab.example (Ann)</author><pubDate>soon</pubDate><dc:date>2025-03-05</dc:date><comments>/c</comments>',
        ),
      ),
    ).toMatchObject({
      author: 'Ann',
      publishedAt: new Date('2025-03-05'),
      commentsUrl: 'https://lab.example/c',
    });
    expect(first(json({ title: 'T', date_modified: '2025-03-05T09:30:00Z' }))).toMatchObject({
      guid: '1',
      publishedAt: new Date('2025-03-05T09:30Z'),
    });
  });
});

describe('damage', () => {
  const titles = (feed: string) => read(feed).map(({ title }) => title);

  it.each(['<category>never closed', '<x><y>', '<description>never closed', '<x>'.repeat(5000), '<a href="open>'])(
    'to one entry does not cost the others (%#)',
    (damage) => {
      expect(titles(rss('<title>A</title>', damage, '<title>C</title>'))).toEqual(expect.arrayContaining(['A', 'C']));
    },
  );

  it('at the end leaves the complete entries', () => {
    expect(titles(rss('<title>A</title>', '<title>Bbbbb</title>').replace(/bbb.*/, ''))).toEqual(['A']);
  });

  it('expands no declared entity', () => {
    const doctype = '<!DOCTYPE rss [<!ENTITY a "boom"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "missing.txt">]>';
    expect(titles(doctype + rss('<title>&b;&c;</title>'))).toEqual(['&b;&c;']);
  });

  it.each([
    ['', /empty reply/],
    ['<!doctype html><html><body><p>Hello', /web page/],
    ['{"error": "no"}', /JSON/],
    ['<opml version="2.0"></opml>', /OPML/],
  ])('is named when %j is no feed', (body, message) => {
    expect(() => read(body)).toThrow(
      expect.objectContaining({ code: 'not_a_feed', message: expect.stringMatching(message) }),
    );
  });

  it.each([rss(), '<rss version="2.0"><channel></channel></rss>', '<feed xmlns="http://www.w3.org/2005/Atom"></feed>'])(
    'is not claimed of a feed with no entries yet (%#)',
    (feed) => {
      expect(read(feed)).toEqual([]);
    },
  );
});
