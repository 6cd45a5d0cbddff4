import { Readability } from '@mozilla/readability';
import type { Block } from '../blocks';
import { removeArticleFurniture } from './furniture';
import { htmlBlocks } from './html-blocks';
import { paragraphsOf, withLostParagraphs } from './lost-paragraphs';

// Readability drops a paragraph in a box of its own once a fifth of it is links, and well-sourced prose has more.
const EXTRA_LINK_DENSITY = 0.05;

/** A quoted post is part of the article, though its wrappers have the names of share buttons. */
function unwrapQuotedPosts(body: Element): void {
  for (const quote of body.querySelectorAll('blockquote[class]')) {
    if (!/tweet|bluesky|mastodon/.test(quote.className)) continue;
    let outer: Element = quote;
    while (outer.parentElement && outer.parentElement !== body && isOnlyContent(outer)) outer = outer.parentElement;
    quote.removeAttribute('class');
    if (outer !== quote) outer.replaceWith(quote);
  }
}

function isOnlyContent(element: Element): boolean {
  const hasTextBeside = [element.previousSibling, element.nextSibling].some((node) => node?.textContent?.trim());
  return !hasTextBeside && !element.previousElementSibling && !element.nextElementSibling;
}

/** The article in a page, without its headline. This takes the document apart. */
export function findArticle(document: Document, base: string): { title: string | null; blocks: Block[] } {
  unwrapQuotedPosts(document.body);
  removeArticleFurniture(document.body);
  const paragraphs = paragraphsOf(document, base);
  const options = { serializer: (node: Node) => node as Element, linkDensityModifier: EXTRA_LINK_DENSITY };
  const article = new Readability(document, options).parse();
  return {
    title: article?.title ?? null,
    blocks: article?.content ? withLostParagraphs(htmlBlocks([article.content], base), paragraphs) : [],
  };
}
