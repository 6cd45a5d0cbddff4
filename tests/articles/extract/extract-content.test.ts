import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extractContent, type ExtractMode } from '@/lib/articles/extract/extract-content';

const extract = (mode: ExtractMode, html: string, selector?: string, contentType = 'text/html; charset=utf-8') =>
  extractContent({ content: Buffer.from(html), contentType, url: 'https://lab.example/blog/post', mode, selector });
const SENTENCE =
  'The team trained the model for a month, checked it on tasks that it had not seen, and wrote up each result.';
const PROSE = `<p>${SENTENCE}</p>`.repeat(6);
const PROSE_TEXT = Array(6).fill(SENTENCE).join('\n\n');
const page = (body: string, title = 'Heron 2') => `<!doctype html><title>${title}</title>${body}`;

describe('plain text', () => {
  it('loses only control characters and its ends', () => {
    expect(extract('auto', '\ufeff <b>a</b>\0  b\r\n\r\n\tc \n', undefined, 'text/plain')).toMatchObject({
      text: '<b>a</b>  b\n\n\tc',
      blocks: null,
    });
  });

  it('is not made of a PDF', () => {
    expect(() => extract('article', '%PDF-1.7', undefined, 'application/pdf')).toThrow(/application\/pdf/);
  });
});

describe('a fragment', () => {
  it('keeps headings, lists, quotes, code and tables', () => {
    const { text, blocks } = extract(
      'fragment',
      `<h1>Results</h1><ol><li>One<ul><li>Inner</ul><li>Two</ol><blockquote><p>Said.</p></blockquote>
      <pre><code>if a:\n  b()</code></pre><table><tr><th colspan=2>Model<th>Price<tr><td>Heron<td>2<td><p>$3</p><p>in</p></table>`,
    );
    expect(text).toBe(
      'Results\n\n- One\n- Inner\n- Two\n\nSaid.\n\nif a:\n  b()\n\n| Model |  | Price |\n| Heron | 2 | $3 in |',
    );
    expect(blocks).toMatchObject([
      { level: 2 },
      { ordered: true, depth: 0 },
      { ordered: false, depth: 1 },
      { depth: 0 },
      { kind: 'quote' },
      { kind: 'code' },
      { kind: 'table' },
    ]);
  });

  it("keeps a link's words in the text and its address beside it", () => {
    expect(
      extract('fragment', '<p>See <a href="../paper">the <b>paper</b></a> or <a href="javascript:go()">this</a>.</p>')
        .blocks,
    ).toEqual([
      {
        kind: 'paragraph',
        text: 'See the paper or this.',
        links: [{ words: 'the paper', url: 'https://lab.example/paper' }],
      },
    ]);
  });

  it('may be plain text with line breaks', () => {
    expect(extract('fragment', 'Why <think> leaks &amp; when\nline two\n\nNext').text).toBe(
      'Why <think> leaks & when\nline two\n\nNext',
    );
  });

  it('reads a layout table as prose', () => {
    expect(extract('fragment', '<table><tr><td><p>One.</p><p>Two.</p></td></tr></table>').text).toBe('One.\n\nTwo.');
  });
});

describe.each(['fragment', 'article', 'whole', 'auto'] as const)('in mode %s', (mode) => {
  it('nothing unseen reaches the text', () => {
    const unseen = `<script>unseen</script><style>unseen</style><!-- unseen --><p hidden>unseen</p><template>unseen</template>
      <p STYLE="color:red; DISPLAY: none">unseen</p><span style="font-size:0">unseen</span><p class="sr-only">unseen</p>`;
    expect(extract(mode, page(`<article>${PROSE}${unseen}</article>`)).text).toBe(PROSE_TEXT);
  });

  it('too deep or too many elements are refused', () => {
    for (const html of ['<div>'.repeat(100_000), '<hr>'.repeat(100_001)]) {
      expect(() => extract(mode, page(html))).toThrow(expect.objectContaining({ code: 'too_large' }));
    }
  });

  it("any markup gives storable text, with each link's words in its block", () => {
    const pieces = fc.constantFrom(
      '<p>',
      '</p>',
      '<a href="/x">',
      '</a>',
      '<br>',
      '<li>',
      '<table>',
      '<td>',
      '<pre>',
      '<h2>',
      '</div>',
      '<body>',
      '</html>',
      'word',
      ' ',
      '\0',
      '&#xD800;',
      '\n',
    );
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 40, size: 'max' }), (parts) => {
        const { text, blocks } = extract(mode, parts.join(''));
        expect(text).not.toMatch(/[\0\p{Cs}]/u);
        for (const block of blocks ?? [])
          if ('links' in block) for (const { words } of block.links ?? []) expect(block.text).toContain(words);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('an article', () => {
  it('comes without what surrounds it', () => {
    const html =
      page(`<meta property="article:published_time" content="2025-03-05T09:30:00Z"><nav><a href="/">Home</a></nav>
      <article><h1>Heron 2</h1><p>Published 5 March 2025</p><figure><img src="a.png"><figcaption>A chart.</figcaption></figure>
      <p>Advertisement</p><p>Related: <a href="/old">The story of the first Heron</a></p>${PROSE}<div class="shareBar">Tell a friend</div>
      <h2>More from us</h2><p><a href="/other">Another post that you may well like</a></p></article><footer>Contact</footer>`);
    expect(extract('article', html)).toMatchObject({
      title: 'Heron 2',
      text: PROSE_TEXT,
      publishedAt: new Date('2025-03-05T09:30Z'),
      wall: null,
    });
  });

  it('keeps parts that only have the names of furniture', () => {
    const { text } = extract(
      'article',
      page(`<article class="tag-cookies">${PROSE}<h2 id="recommendations">Advice</h2>
      <p>Ask <span class="author">the writer</span> first.</p><div class="social-embed"><blockquote class="twitter-tweet">It is out.</blockquote></div></article>`),
    );
    expect(text).toBe(`${PROSE_TEXT}\n\nAdvice\n\nAsk the writer first.\n\nIt is out.`);
  });

  it.each([
    ['Just a moment...', '<p>Enable JavaScript and cookies to continue</p>', /bot check/],
    ['lab.example', '<p>Please verify that you are human.</p>', /bot check/],
    ['Lab', '<div id="root"></div><noscript>Turn on scripts</noscript>', /JavaScript/],
    ['Lab', `<p>We and our partners use cookies to store data.</p>${PROSE}`, /cookie wall/],
    ['Heron 2', `<p>${SENTENCE}</p><p>Subscribe to continue reading.</p>`, /subscription/],
    ['404 Not Found | Lab', '<p>Try the front page.</p>', /error page/],
  ])('is told from a wall titled %s (%#)', (title, body, reason) =>
    expect(extract('article', page(body, title)).wall).toMatch(reason),
  );

  it('may be about walls', () => {
    expect(
      extract('article', page('<p>An agent ticked “verify you are human” and got in.</p>', 'Agents beat the CAPTCHA'))
        .wall,
    ).toBeNull();
    expect(
      extract(
        'article',
        page(`${PROSE}<p>Sites ask you to prove you are human, and say that we use cookies.</p>`, 'On cookies'),
      ).wall,
    ).toBeNull();
  });
});

describe('a watched page', () => {
  const prices = (nonce: string) =>
    page(`<header>Sign up ${nonce}</header><div class="c-${nonce}"><h1>Prices</h1><div class="ad-slot">Buy ${nonce}</div>
      <table id="prices"><tr><th>Model<th>Input<tr><td>Heron 2<td>$3</table><p>Prices are for a million tokens.</p></div><footer>${nonce}</footer>`);

  it.each(['a', 'b'])('gives the same text whatever its furniture says (%s)', (nonce) => {
    expect(extract('whole', prices(nonce)).text).toBe(
      'Prices\n\n| Model | Input |\n| Heron 2 | $3 |\n\nPrices are for a million tokens.',
    );
  });

  it('narrows to a selector, and says when that matches nothing', () => {
    expect(extract('whole', prices('a'), '#prices, #prices td').text).toBe('| Model | Input |\n| Heron 2 | $3 |');
    expect(() => extract('whole', prices('a'), '#gone')).toThrow(/Nothing on the page matches/);
  });
});
