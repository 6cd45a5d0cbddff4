import { expect, it } from 'vitest';
import { findFeeds } from '@/lib/sources/parse/find-feeds';

it('lists declared feeds, then linked ones, and comments last', () => {
  const html = `<base href="/blog/">
    <link rel="alternate" type="application/rss+xml" title="Comments" href="talk.xml">
    <link rel="alternate" type="application/json" href="/api/pages/2"><link rel="alternate" hreflang="de" href="/de">
    <a href="/rss.xml">RSS</a><a href="https://other.example/feed">A friend</a>
    <LINK REL="Alternate" TYPE="application/atom+xml" HREF="atom.xml">`;
  expect(findFeeds({ body: Buffer.from(html), url: 'https://lab.example/' })).toEqual([
    'https://lab.example/blog/atom.xml',
    'https://lab.example/rss.xml',
    'https://lab.example/blog/talk.xml',
  ]);
});
