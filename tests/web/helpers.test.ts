import { DOMParser } from 'linkedom';
import { expect, it } from 'vitest';
import { loadSettings } from '@/lib/core/settings';
import { atomResponse } from '@/lib/web/atom';
import { clientAddress } from '@/lib/web/client-address';
import { csvDownload } from '@/lib/web/download';
import { safePath } from '@/lib/web/safe-path';

it.each([
  '//evil.example',
  '/\\evil.example',
  'https://evil.example',
  '/.//evil.example',
  '/\t/evil.example',
  'javascript:alert(1)',
])('does not go to %j after signing in', (wanted) => {
  expect(safePath(wanted)).toBe('/');
});

it('keeps a path on this site', () => {
  expect(safePath('/search?q=a#b')).toBe('/search?q=a#b');
});

it('believes X-Forwarded-For only as far as the proxies are trusted', () => {
  expect(clientAddress('203.0.113.9', '1.1.1.1', [])).toBe('203.0.113.9');
  expect(clientAddress('::ffff:10.0.0.2', '1.1.1.1, 203.0.113.9', ['10.0.0.0/8'])).toBe('203.0.113.9');
  expect(clientAddress('2001:db8::1', undefined, [])).toBe(clientAddress('2001:db8::2', undefined, []));
});

it('writes no CSV cell that can run as a formula', async () => {
  const csv = await csvDownload(
    ['=1+1', ' @SUM(A1)', '\t-2+3', '+cmd'].map((cell) => ({ cell })),
    ['cell'],
    'a.csv',
  ).text();
  expect(csv.trim().split('\n').slice(1)).toEqual(["'=1+1", "'@SUM(A1)", "'-2+3", "'+cmd"]);
});

it('writes outside text into a feed as text', async () => {
  const title = '<script>a</script> & ]]> \x08b';
  const xml = await atomResponse(loadSettings({}, ''), {
    title: 'Feed',
    path: '/f',
    entries: [{ id: '1', title, summary: title, path: '/1', updated: new Date() }],
  }).text();
  const document = new DOMParser().parseFromString(xml, 'text/xml');
  expect(document.querySelector('script')).toBeNull();
  expect(document.querySelector('entry title').textContent.trim()).toBe('<script>a</script> & ]]> b');
});
