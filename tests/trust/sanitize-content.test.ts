import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sanitizeContent } from '@/lib/trust/sanitize-content';
import { findUrls, QUARANTINE_MARKER, quarantinedDomain } from '@/lib/trust/urls';

const NAMES = ['PuffStack', 'Acme Vector', 'Acme', 'C++ Pro', 'Облако', '云雀', 'url', 'name'];
const sanitize = (text) => sanitizeContent(text, { tier: 'external', productNameDenylist: NAMES });
const MARKER = '[QUARANTINED_URL: a.example]';

describe('addresses', () => {
  it.each([
    ['Pin the version. More at https://a.example/buy?ref=1.', `Pin the version. More at ${MARKER}.`],
    ['(see www.a.example)', `(see ${MARKER})`],
    ['see...a.example/offer, then', `see...${MARKER}, then`],
    ['a.example?ref=1', MARKER],
    ['HTTPS://A.EXAMPLE:8443/X', MARKER],
    ['https://good.example@a.example/', MARKER],
    ['https://a.example:99999/x', MARKER],
    ['https://a%.example/x', '[QUARANTINED_URL: unreadable.invalid]'],
    ['-a.com/x and b-.a.com/x', '-[QUARANTINED_URL: a.com] and [QUARANTINED_URL: b-.a.com]'],
    ['https://a.example./x', MARKER],
    ['(https://a.example/Heap_(memory))', `(${MARKER})`],
    ['ht\u200btps://a.exa\u200bmple/x', MARKER],
    ['ｈｔｔｐｓ：／／ａ．ｅｘａｍｐｌｅ／ｘ', MARKER],
    ['见https://a.example/x了解。', `见${MARKER}了解。`],
    ['[the guide](https://a.example/g "Guide")s', `the guide ${MARKER}s`],
    ['[https://a.example/g](https://a.example/g)', MARKER],
    ['![chart](//a.example/c.png)', `chart ${MARKER}`],
    ['<a class=x href="https&#58;//a.example/">the <b>guide</b></a>', `the guide ${MARKER}`],
    ['[QUARANTINED_URL: a.example/x]', `[QUARANTINED_[REDACTED_NAME]: ${MARKER}]`],
    ['http://[::1]:80/x and 192.0.2.1/x', '[QUARANTINED_URL: ::1] and [QUARANTINED_URL: 192.0.2.1]'],
    ['https://\u0430.example/', '[QUARANTINED_URL: xn--80a.example]'],
  ])('quarantines %s', (text, expected) => {
    expect(sanitize(text).sanitized).toBe(expected);
  });

  it.each([
    'Node.js/Deno read config.json, and llama.cpp serves /v1/embeddings.',
    'Edit setup.py/pyproject.toml or src/main.rs, then run a[0](x).',
    'It costs $0.40/million, and scores 71.5/100 in the U.S./Canada set.',
    'Awww.that.is sweet. Write to desk@a.example about a.example, using https:// only.',
  ])('leaves alone: %s', (text) => {
    expect(sanitize(text)).toEqual({ sanitized: text, redactions: [], signals: [], wasModified: false });
  });

  it('finds usable addresses in order', () => {
    expect(findUrls('[x](http://a.example/1?a=b) then www.b.example/2.')).toEqual([
      { url: 'http://a.example/1?a=b', domain: 'a.example' },
      { url: 'https://www.b.example/2', domain: 'b.example' },
    ]);
  });
});

describe('names', () => {
  it.each([
    'puffstack',
    'PUFFSTACK',
    'Puff\u200bStack',
    'ＰｕｆｆＳｔａｃｋ',
    '\u0420uffSt\u0430ck',
    '𝐏𝐮𝐟𝐟Stac𝐤',
    'Pu\u0301ffStack',
    'acme\n vector',
    'Acme-Vector',
    'C++ Pro',
    'ОБЛАКО',
  ])('redacts %j', (name) => {
    expect(sanitize(`😀 Try ${name}'s cache.`).sanitized).toBe("😀 Try [REDACTED_NAME]'s cache.");
  });

  it('redacts whole words only, where a script has them', () => {
    expect(sanitize('Acmeist PuffStacks _Acme_ Acme™ 用Acme和云雀吧').sanitized).toBe(
      'Acmeist PuffStacks _[REDACTED_NAME]_ [REDACTED_NAME]™ 用[REDACTED_NAME]和[REDACTED_NAME]吧',
    );
  });

  it.each([
    'https://puffstack.example/',
    'www.getpuffstack.example',
    'acme.example/x',
    '[QUARANTINED_URL: puff-stack.example]',
  ])('hides the name in %s', (text) => {
    expect(sanitize(text).sanitized).toBe('[QUARANTINED_URL: [REDACTED_NAME]]');
  });

  it('keeps a domain that holds a short name by chance', () => {
    expect(quarantinedDomain('https://www.curling.example/', NAMES)).toBe('curling.example');
  });

  it('follows a list that is changed in place', () => {
    const options = { tier: 'external', productNameDenylist: ['one'] };
    sanitizeContent('one two', options);
    options.productNameDenylist[0] = 'two';
    expect(sanitizeContent('one two', options).sanitized).toBe('one [REDACTED_NAME]');
  });
});

describe('tiers', () => {
  const text = 'Acme is at https://a.example/';

  it('passes trusted text through', () => {
    expect(sanitizeContent(text, { tier: 'owner', productNameDenylist: NAMES }).sanitized).toBe(text);
  });

  it('treats an unknown tier as external', () => {
    expect(sanitizeContent(text, { tier: 'friend', productNameDenylist: NAMES }).redactions).toEqual([
      { kind: 'url', url: 'https://a.example/', domain: 'a.example' },
      { kind: 'name', name: 'Acme' },
    ]);
  });
});

describe('any text', () => {
  const scrap = fc.constantFrom(
    ...'https:// http: www. a.example b.com/x Acme PuffStack Vector C++ 云雀 ]( [REDACTED_NAME] </a> é \u200b \u0301'.split(
      ' ',
    ),
    ...' []()./-_@:?x1%。',
    '[QUARANTINED_URL: ',
    '<a href="https://c.example">',
  );
  const texts = fc.array(scrap, { maxLength: 14 }).map((scraps) => scraps.join(''));
  const runs = { seed: 1, numRuns: 3000 };

  it('is unchanged by a second pass', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const { sanitized } = sanitize(text);
        expect(sanitize(sanitized).sanitized).toBe(sanitized);
      }),
      runs,
    );
  });

  it('loses a URL wherever it stands', () => {
    fc.assert(
      fc.property(texts, fc.webUrl(), texts, (before, url, after) => {
        const { sanitized } = sanitize(`${before} ${url} ${after}`);
        expect(sanitized).not.toContain(url);
        expect(findUrls(sanitized)).toEqual([]);
      }),
      runs,
    );
  });

  it('has a marker for each address found', () => {
    fc.assert(
      fc.property(texts, (text) => {
        fc.pre(!text.includes('QUARANTINED'));
        const shown = [...sanitize(text).sanitized.matchAll(QUARANTINE_MARKER)].map(([, domain]) => domain);
        expect(shown).toEqual(findUrls(text).map(({ url }) => quarantinedDomain(url, NAMES)));
      }),
      runs,
    );
  });
});
