import { sha256 } from '@/lib/core/ids';
import { withoutTracking } from '@/lib/sources/address';
import { GITHUB_MARKDOWN } from '@/lib/sources/parse/item';
import { baseOf, parseHtml, selectParts } from '@/lib/sources/parse/parse-html';
import { resolveLink } from '@/lib/sources/parse/resolve-link';
import { decode } from '@/lib/text/decode';
import { oneLine, shorten } from '@/lib/text/strings';
import { pattern } from '@/lib/text/patterns';
import { cleanText } from './clean-text';
import { type Extracted, type ExtractInput, isPlainText, isWholePage } from './extract-content';
import { removeArticleFurniture, removePageFurniture } from './furniture';
import { markdownHtml } from './markdown-html';
import { isHidden } from './remove-hidden';
import { withStreamedParts } from './streamed-parts';

/** Something that an article says which its text does not show. Not sanitized. */
export interface MarkupPart {
  kind: 'link' | 'image' | 'embed' | 'caption' | 'hidden' | 'unread';
  /** A link's words, or an image's description. */
  words: string;
  url: string | null;
  /** Equal for parts that are the same. */
  key: string;
}

/** Parameters that sign or date one request for a file, and so differ at each fetch while the file does not. */
const PER_REQUEST = pattern`^(x-(amz|goog)-.*|expires|signature|key-pair-id|policy|sig|s[etpv]|jwt|
  (\w*_)?token|\w*nonce|cb|cachebust\w*|rand\w*|ts|timestamp|_|\w*sess(ion)?_?id)$`;
const MAX_WORDS = 200;
/** Enough of a paragraph to find it in the page. */
const LANDMARK = 40;

function stableAddress(link: string | null, base: string): string | null {
  const url = URL.parse(withoutTracking((link?.startsWith('#') ? null : resolveLink(link, base)) ?? ''));
  for (const name of [...(url?.searchParams.keys() ?? [])]) if (PER_REQUEST.test(name)) url?.searchParams.delete(name);
  return url?.href ?? null;
}

function part(kind: MarkupPart['kind'], said: string, url: string | null, unshown = ''): MarkupPart {
  const words = oneLine(cleanText(said));
  const key = sha256(JSON.stringify([kind, words, url, unshown])).slice(0, 10);
  return { kind, words: shorten(words, MAX_WORDS), url, key };
}

/** A nonce, a time or "12 views" is no text. Comments hold such things in mid-sentence, too. */
function hiddenWords(element: Element): string {
  const words = oneLine(element.textContent ?? '').split(' ');
  const isNoise = (word: string): boolean => /\d/.test(word);
  if (words.length <= 2 && (words.length < 2 || words.some(isNoise))) return '';
  return (element.localName === 'comment' ? words.filter((word) => !isNoise(word)) : words).join(' ');
}

function partOf(element: Element, base: string): MarkupPart | null {
  const name = element.localName;
  const read = (attribute: string): string => element.getAttribute(attribute) ?? '';
  if (name === 'figcaption') return part('caption', element.textContent ?? '', null);
  // Struck-out words are not in the text, but a change to them is an edit.
  if (/^(?:del|s|strike)$/.test(name)) return part('hidden', element.textContent ?? '', null);
  if (name === 'svg')
    return (
      element.querySelector('text') &&
      part(
        'image',
        element.textContent ?? '',
        null,
        element.innerHTML.match(/ (d|points|width|height)="[^"]*"/g)?.join(),
      )
    );
  if (name === 'a') {
    const url = stableAddress(read('href'), base);
    return url ? part('link', element.textContent ?? '', url) : null;
  }
  if (!/^(img|iframe|embed|object|audio|video|source)$/.test(name)) return null;
  const isBeacon = ['width', 'height'].some((side) => /^[01](px)?$/.test(read(side)));
  const source = read('data-src') || read('src') || read('data') || read('srcset').split(/\s/, 1).join('');
  if (isBeacon || !source) return null;
  const inline = source.startsWith('data:') ? source : '';
  return part(name === 'img' ? 'image' : 'embed', read('alt') || read('title'), stableAddress(source, base), inline);
}

function* partsIn(element: Element, base: string): Generator<MarkupPart> {
  const isUnseen = isHidden(element) || /^(noscript|template)$/.test(element.localName);
  const words = isUnseen && hiddenWords(element);
  const own = words ? part('hidden', words, null) : isUnseen ? null : partOf(element, base);
  if (own) yield own;
  if (!isUnseen) for (const child of element.children) yield* partsIn(child, base);
}

/** The element that holds the article's first and last paragraphs. */
function homeOf(body: Element, { blocks }: Extracted): Element {
  const squeezed = (text: string | null): string => (text ?? '').replace(/\s/g, '');
  const whole = squeezed(body.textContent);
  const landmarks = (blocks ?? [])
    .map((block) => squeezed('text' in block ? block.text : '').slice(0, LANDMARK))
    .filter((words) => words.length === LANDMARK && whole.includes(words));
  const ends = [landmarks[0], landmarks.at(-1)];
  const holdsBoth = ({ textContent, localName }: Element): boolean =>
    localName !== 'p' && ends.every((words) => words && squeezed(textContent).includes(words));
  let home = body;
  for (let inner: Element | undefined = body; inner; inner = [...inner.children].find(holdsBoth)) home = inner;
  return home.closest('article') ?? (home === body ? (body.querySelector('article, main') ?? body) : home);
}

function rootsOf(document: Document, isPage: boolean, { mode, selector }: ExtractInput, read: Extracted): Element[] {
  const { body } = document;
  if (mode === 'whole' && selector?.trim()) return selectParts(document, selector);
  if (isPage && mode !== 'whole') {
    removeArticleFurniture(body, { keepCaptions: true });
    return [homeOf(body, read)];
  }
  removePageFurniture(body);
  return [(isPage && document.querySelector('main, [role="main"]')) || body];
}

/** The links, images, embeds, captions and hidden text of the article itself, and not of the page around it. */
export function ownMarkup(input: ExtractInput, read: Extracted): MarkupPart[] {
  const unread = read.isCut ? [part('unread', '', null, sha256(input.content))] : [];
  const isMarkdown = input.contentType === GITHUB_MARKDOWN;
  if (isPlainText(input.contentType) && !isMarkdown) return unread;
  const written = decode(input.content, input.contentType);
  const source = isMarkdown ? markdownHtml(written) : written;
  const document = parseHtml(withStreamedParts(source), { embeds: true });
  const base = baseOf(document, input.url);
  const roots = rootsOf(document, isWholePage(source, input.mode), input, read);
  return [...roots.flatMap((root) => [...partsIn(root, base)]), ...unread];
}
