import { decode } from '@/lib/decode';
import { cleanLine, MAX_TITLE_LENGTH } from '@/lib/sources/parse/item';
import { baseOf, parseHtml, selectParts } from '@/lib/sources/parse/parse-html';
import { BroadsheetError } from '@/lib/errors';
import type { Block } from '../blocks';
import { blocksText } from './blocks-text';
import { cleanText } from './clean-text';
import { detectWall } from './detect-wall';
import { removePageFurniture } from './furniture';
import { htmlBlocks } from './html-blocks';
import { publishedDate } from './published-date';
import { findArticle } from './find-article';
import { removeHidden } from './remove-hidden';
import { trimArticle } from './trim-article';

/** A feed's entry, a fetched article, a watched page, or imported HTML that may be either of the first two. */
export type ExtractMode = 'fragment' | 'article' | 'whole' | 'auto';

export interface ExtractInput {
  content: Uint8Array;
  contentType: string;
  url: string;
  mode: ExtractMode;
  /** For a watched page: the parts to keep. */
  selector?: string | null;
}

export interface Extracted {
  title: string | null;
  text: string;
  /** Null for plain text. */
  blocks: Block[] | null;
  publishedAt: Date | null;
  /** Why the page is not an article, such as a bot check. Null if it is one, and always for a fragment. */
  wall: string | null;
}

const NO_DETAILS = { title: null, publishedAt: null, wall: null };
const WHOLE_DOCUMENT = /<(!doctype html|html|head|body)[\s>]/i;
const LINE_MARKUP = /<(p|br|div|li|h[1-6]|table|pre|blockquote)[\s/>]/i;
const READABLE_TYPE = /^\s*(text\/|$)|html|xml|json/i;

function fragmentBlocks(source: string, url: string): Block[] {
  // Many feeds put plain text where HTML belongs. Its line breaks count, and <think> in it is a word.
  const escaped = /<\/[a-z]|<(br|img|p|hr|li|script|style)\b/i.test(source)
    ? source
    : source.replace(/<(?!!--)/g, '&lt;');
  const { body } = parseHtml(
    LINE_MARKUP.test(source) ? escaped : escaped.replace(/<[^<>]*>|(\r?\n)/g, (tag, end) => (end ? '<br>' : tag)),
  );
  removeHidden(body);
  return htmlBlocks([body], url);
}

function wholeBlocks(document: Document, base: string, selector?: string | null): Block[] {
  if (selector?.trim()) return htmlBlocks(selectParts(document, selector), base);
  removePageFurniture(document.body);
  const main = document.querySelector('main, [role="main"]');
  return htmlBlocks([main?.textContent?.trim() ? main : document.body], base);
}

function readPage(html: string, { url, mode, selector }: ExtractInput): Extracted {
  const document = parseHtml(html);
  const base = baseOf(document, url);
  const pageTitle = cleanLine(document.querySelector('title')?.textContent ?? '', MAX_TITLE_LENGTH);
  const publishedAt = publishedDate(document);
  removeHidden(document.body);
  const { title, blocks } =
    mode === 'whole'
      ? { title: pageTitle, blocks: wholeBlocks(document, base, selector) }
      : findArticle(document, base);
  const headline = cleanLine(title ?? pageTitle, MAX_TITLE_LENGTH);
  const wall = detectWall(pageTitle, blocksText(blocks));
  const kept = mode === 'whole' ? blocks : trimArticle(blocks, headline);
  return { title: headline || null, text: blocksText(kept), blocks: kept, publishedAt, wall };
}

/** The text and structure of an original. The same original always gives the same result. */
export function extractContent(input: ExtractInput): Extracted {
  const { content, contentType, url, mode } = input;
  if (!READABLE_TYPE.test(contentType)) {
    const type = cleanLine(contentType.split(';', 1)[0] ?? '', 100);
    throw new BroadsheetError(
      'invalid_input',
      `This is a file of type ${type}. Only web pages and plain text can be read.`,
    );
  }
  const source = decode(content, contentType);
  if (/^\s*(text\/(?!html|xml)|application\/json)/i.test(contentType)) {
    return { ...NO_DETAILS, text: cleanText(source).trim(), blocks: null };
  }
  if (mode !== 'fragment' && (mode !== 'auto' || WHOLE_DOCUMENT.test(source))) return readPage(source, input);
  const blocks = fragmentBlocks(source, url);
  return { ...NO_DETAILS, text: blocksText(blocks), blocks };
}
