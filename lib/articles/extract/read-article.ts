import { Readability } from '@mozilla/readability';
import type { Block } from '../blocks';
import { removeArticleFurniture } from './furniture';
import { htmlBlocks } from './html-blocks';

/** The article in a page, without its headline. This takes the document apart. */
export function readArticle(document: Document, base: string): { title: string | null; blocks: Block[] } {
  removeArticleFurniture(document.body);
  const article = new Readability(document, { serializer: (node) => node as Element }).parse();
  return { title: article?.title ?? null, blocks: article?.content ? htmlBlocks([article.content], base) : [] };
}
