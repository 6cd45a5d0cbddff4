import { BroadsheetError } from '@/lib/core/errors';
import { CATALOGUE, catalogueText } from '@/lib/sources/parse/catalogue/catalogue-text';
import { isAddedLine, withoutAnnouncement } from '@/lib/sources/parse/feed-habits';
import { cleanLine, GITHUB_MARKDOWN, MAX_TITLE_LENGTH } from '@/lib/sources/parse/item';
import { baseOf, parseHtml, selectParts } from '@/lib/sources/parse/parse-html';
import { decode } from '@/lib/text/decode';
import type { Block } from '../blocks';
import { blocksText } from './blocks-text';
import { cleanText } from './clean-text';
import { cutBlocks, cutText, MAX_TEXT_LENGTH, PAGE_LIMITS, type TextLimits } from './cut-to-length';
import { detectWall } from './detect-wall';
import { findArticle } from './find-article';
import { removePageFurniture } from './furniture';
import { htmlBlocks } from './html-blocks';
import { markdownHtml } from './markdown-html';
import { publishedDate } from './published-date';
import { removeHidden } from './remove-hidden';
import { spellOut } from './spell-out';
import { withStreamedParts } from './streamed-parts';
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
  /** For plain text: how much of it is read. */
  limits?: TextLimits;
}

export interface Extracted {
  title: string | null;
  text: string;
  /** Null for plain text. */
  blocks: Block[] | null;
  /** The original goes on past the length that is read. */
  isCut: boolean;
  publishedAt: Date | null;
  /** Why the page is not an article, such as a bot check. Null if it is one, and always for a fragment. */
  wall: string | null;
}

const NO_DETAILS = { title: null, publishedAt: null, wall: null };
const MOST_BYTES_PER_CHARACTER = 4;
const WHOLE_DOCUMENT = /<(!doctype html|html|head|body)[\s>]/i;
const LINE_MARKUP = /<(p|br|div|li|h[1-6]|table|pre|blockquote)[\s/>]/i;
const READABLE_TYPE = /^\s*(text\/|$)|html|xml|json/i;

function isFeedFurniture(block: Block): boolean {
  if (block.kind === 'table') return block.rows.flat().every((cell) => !cell || isAddedLine(cell));
  return block.kind === 'paragraph' && isAddedLine(block.text);
}

function readFragment(source: string, url: string): Extracted {
  // Many feeds put plain text where HTML belongs. Its line breaks count, and <think> in it is a word.
  const escaped = /<\/[a-z]|<(br|img|p|hr|li|script|style)\b/i.test(source)
    ? source
    : source.replace(/<(?!!--)/g, '&lt;');
  const { body, isCut } = parseHtml(
    LINE_MARKUP.test(source) ? escaped : escaped.replace(/<[^<>]*>|(\r?\n)/g, (tag, end) => (end ? '<br>' : tag)),
  );
  removeHidden(body);
  spellOut(body);
  return {
    ...NO_DETAILS,
    ...cutBlocks(htmlBlocks([body], url).filter((block) => !isFeedFurniture(block))),
    ...(isCut && { isCut }),
  };
}

function wholeBlocks(document: Document, base: string, selector?: string | null): Block[] {
  if (selector?.trim()) return htmlBlocks(selectParts(document, selector), base);
  removePageFurniture(document.body);
  const main = document.querySelector('main, [role="main"]');
  return htmlBlocks([main?.textContent?.trim() ? main : document.body], base);
}

function readPage(html: string, { url, mode, selector }: ExtractInput): Extracted {
  const document = parseHtml(withStreamedParts(html));
  const base = baseOf(document, url);
  const pageTitle = cleanLine(document.querySelector('title')?.textContent ?? '', MAX_TITLE_LENGTH);
  const publishedAt = publishedDate(document);
  removeHidden(document.body);
  spellOut(document.body);
  const { title, blocks } =
    mode === 'whole'
      ? { title: pageTitle, blocks: wholeBlocks(document, base, selector) }
      : findArticle(document, base);
  const headline = cleanLine(title ?? pageTitle, MAX_TITLE_LENGTH);
  const wall = detectWall(pageTitle, blocksText(blocks));
  const kept = mode === 'whole' ? blocks : trimArticle(blocks, headline);
  const read = cutBlocks(kept);
  const isCut = read.isCut || (document.isCut === true && read.text.length > MAX_TEXT_LENGTH / 2);
  return { title: headline || null, ...read, isCut, publishedAt, wall };
}

export function isPlainText(contentType: string): boolean {
  return /^\s*(text\/(?!html|xml)|application\/json)/i.test(contentType);
}

export function isWholePage(source: string, mode: ExtractMode): boolean {
  return mode !== 'fragment' && (mode !== 'auto' || WHOLE_DOCUMENT.test(source));
}

/** The text and structure of an original. The same original always gives the same result. */
export function extractContent(input: ExtractInput): Extracted {
  const { content, contentType, url, mode, limits = PAGE_LIMITS } = input;
  if (!READABLE_TYPE.test(contentType)) {
    const type = cleanLine(contentType.split(';', 1)[0] ?? '', 100);
    throw new BroadsheetError(
      'invalid_input',
      `This is a file of type ${type}. Only web pages, PDFs and plain text can be read.`,
    );
  }
  if (contentType === CATALOGUE)
    return { ...NO_DETAILS, text: catalogueText(decode(content)), blocks: null, isCut: false };
  if (contentType === GITHUB_MARKDOWN)
    return readFragment(`<div>${markdownHtml(decode(content, contentType))}</div>`, url);
  if (isPlainText(contentType)) {
    const head = content.subarray(0, limits.characters * MOST_BYTES_PER_CHARACTER);
    const { text, isCut } = cutText(withoutAnnouncement(cleanText(decode(head, contentType))).trim(), limits);
    return { ...NO_DETAILS, text, blocks: null, isCut: isCut || head.length < content.length };
  }
  const source = decode(content, contentType);
  return isWholePage(source, mode) ? readPage(source, input) : readFragment(withoutAnnouncement(source), url);
}
