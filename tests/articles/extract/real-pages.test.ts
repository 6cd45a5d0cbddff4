import { expect, it } from 'vitest';
import { deriveContent } from '@/lib/articles/derive-content';

const derive = (html, more = {}) =>
  deriveContent(
    {
      content: Buffer.from(html),
      contentType: 'text/html',
      url: 'https://lab.example/post',
      title: 'A post',
      author: null,
      origin: 'entry',
      ...more,
    },
    { tier: 'owner', productNameDenylist: [] },
  );
const body = [1, 2, 3, 4, 5, 6].map(
  (n) =>
    `<p>Paragraph ${n} tells, at some length, how the workshop rebuilt its looms over the winter, who paid for the work, and why the first bolts of cloth came out crooked.</p>`,
);
const article = (inner) =>
  derive(`<html><body><article><h1>A post</h1>${inner}</article></body></html>`, { origin: 'page' }).text;

it.each([
  ['It took 10<sup>25</sup> steps.', 'It took 10^25 steps.'],
  ['It scored 71.4<sup><a href="#n">2</a></sup> on the 3<sup>rd</sup> try.', 'It scored 71.4 on the 3rd try.'],
  ['It has <del>70</del> <ins>34</ins> billion.', 'It has 34 billion.'],
  [
    'Loss is <span class="katex"><span class="katex-mathml"><math><msup><mn>2</mn><mn>8</mn></msup></math></span><span class="katex-html">28</span></span>.',
    'Loss is 2^8.',
  ],
  [
    '<table><tr><td rowspan="2">Heron</td><td>Live</td><td>$4</td></tr><tr><td>Batch</td><td>$2</td></tr></table>',
    '| Heron | Live | $4 |\n| Heron | Batch | $2 |',
  ],
  ['<p>A faster loom.</p><p>Points: 40</p><p># Comments: 3</p>', 'A faster loom.'],
  ['arXiv:2601.00001v1 Announce Type: new \nAbstract: We study looms.', 'We study looms.'],
])('reads %s', (html, text) => expect(derive(html).text).toBe(text));

it('keeps an opening in a box of its own, and a sentence that is all one link', () => {
  const box = (inner) => `<section><div><div><div>${inner}</div></div></div></section>`;
  const opening =
    'Nobody in the valley had expected the looms to run again, least of all the weavers who had sold them for scrap in the autumn.';
  const linked = '<div><p><a href="https://else.example/a">The ledger is public.</a></p></div>';
  const text = article(box(`<p>${opening}</p>`) + box(body.slice(0, 3).join('') + linked + body.slice(3).join('')));
  expect(text).toMatch(new RegExp(`^${opening}[^]*Paragraph 3.*\\n\\nThe ledger is public.\\n\\nParagraph 4`));
});

it('reads what React streams, and no other hidden box', () => {
  const text = article(
    `<!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><div hidden id="S:0">${body.join('')}</div><div hidden id="S:1"><p>Planted.</p></div><script>$RC("B:0","S:0")</script>`,
  );
  expect(text).toContain('Paragraph 6');
  expect(text).not.toMatch(/Loading|Planted/);
});

it('names the project of a release, which is no edit', () => {
  const release = derive('Faster.', { title: 'v0.9.2', url: 'https://code.example/lab/loom/releases/tag/v0.9.2' });
  expect([release.title, release.textKey]).toEqual(['loom v0.9.2', derive('Faster.', { title: 'v0.9.2' }).textKey]);
});
