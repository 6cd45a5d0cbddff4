import { storable } from '@/lib/text/strings';
import type { Block } from '../blocks';
import { blocksText } from './blocks-text';

/** About 65,000 words: a short book. What follows stays in the original, and is neither shown nor searched. */
export const MAX_TEXT_LENGTH = 400_000;
/** Each line, block or row costs an element on the page, however short it is. */
export const MAX_LINES = 10_000;

export interface TextLimits {
  characters: number;
  lines: number;
}

export const PAGE_LIMITS: TextLimits = { characters: MAX_TEXT_LENGTH, lines: MAX_LINES };
/** Room for the 1,000 pages that a PDF may have, if they are closely set. */
export const PDF_LIMITS: TextLimits = { characters: 4_000_000, lines: 100_000 };

export function cutText(text: string, { characters, lines } = PAGE_LIMITS): { text: string; isCut: boolean } {
  const head = storable(text.slice(0, characters)).split('\n', lines).join('\n');
  return { text: head, isCut: head.length < text.length };
}

export function cutBlocks(all: Block[]): { text: string; blocks: Block[]; isCut: boolean } {
  const blocks: Block[] = [];
  let room = MAX_TEXT_LENGTH;
  let lines = MAX_LINES;
  const fits = (text: string): boolean => (room -= text.length + 2) >= 0 && (lines -= 1) >= 0;
  for (const block of all) {
    const left = room;
    if (block.kind === 'table') blocks.push({ ...block, rows: block.rows.filter((row) => fits(row.join(' | '))) });
    else blocks.push(fits(block.text) ? block : { ...block, text: storable(block.text.slice(0, left)) });
    if (room < 0 || lines < 0) break;
  }
  return { text: blocksText(blocks), blocks, isCut: room < 0 || lines < 0 };
}
