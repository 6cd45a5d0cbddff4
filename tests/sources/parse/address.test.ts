import { expect, it } from 'vitest';
import { addressKey, parseAddress, publicAddress, siteOf, withoutTracking } from '@/lib/sources/address';

it.each([
  '\ufeff https://news.example/Feed\n',
  '<https://news.example/Feed>',
  '“news.example/Feed”',
  'news.example/Feed',
  'feed://news.example/Feed',
  'feed:https://news.example/Feed',
  'HTTPS://NEWS.EXAMPLE/Feed',
  '//news.example:443/Feed',
])('reads the pasted address %j', (pasted) => {
  expect(parseAddress(pasted)).toBe('https://news.example/Feed');
});

it.each([
  '',
  'not a url',
  'news',
  '42',
  'ann@news.example',
  'javascript:alert(1)',
  'file:///notes.txt',
  'https://',
  'a.example/1\nb.example/2',
  `a.example/${'x'.repeat(2048)}`,
])('refuses what is not one web address (%#)', (pasted) =>
  expect(() => parseAddress(pasted)).toThrow(expect.objectContaining({ code: 'invalid_input' })),
);

it('drops tracking parameters and leaves the rest as written', () => {
  expect(withoutTracking('https://a.example/p?q=a%20b&utm_source=x&ref=main&fbclid=1#ref=rss')).toBe(
    'https://a.example/p?q=a%20b&ref=main',
  );
  expect(withoutTracking('https://a.example/p?utm_medium=rss#results')).toBe('https://a.example/p#results');
});

it('gives spellings of one address one key', () => {
  const spellings = [
    'https://a.example/café?a=1&b=x+y',
    'http://WWW.A.example:80/caf%c3%a9/?b=x%20y&a=1',
    'https://a.example/%63afé?a=1&utm_id=2&b=x+y#xtor=RSS-1',
  ];
  expect(new Set(spellings.map(addressKey)).size).toBe(1);
});

it('gives different addresses different keys', () => {
  const paths = [
    '/a/b',
    '/a%2Fb',
    '/A/b',
    '/a/b?p=1',
    '/a/b?p=2',
    '/a/b#v1',
    '/a/b#v2',
    ':8080/a/b',
    '/%E9',
    '/%E8',
    '/?q=%E9',
    '/?q=%E8',
  ];
  expect(new Set(paths.map((path) => addressKey(`https://a.example${path}`))).size).toBe(paths.length);
});

it('shows no query or password', () => {
  expect(publicAddress('https://ann:secret@a.example/feed?key=secret#secret')).toBe('https://a.example/feed');
});

it.each([
  ['https://blog.example.co.uk/a', 'example.co.uk'],
  ['https://example.github.io/a', 'example.github.io'],
  ['http://127.0.0.1:8080/', '127.0.0.1'],
])('names the site of %s', (url, site) => expect(siteOf(url)).toBe(site));
