import type { Block } from '../blocks';

function textOf(block: Block): string {
  if (block.kind === 'table') return block.rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  return block.kind === 'item' ? `- ${block.text}` : block.text;
}

/** Blocks as plain text: a blank line between them, but one line break between the items of a list. */
export function blocksText(blocks: readonly Block[]): string {
  return blocks
    .map((block, index) => {
      const previous = blocks[index - 1];
      const gap = previous?.kind === 'item' && block.kind === 'item' ? '\n' : '\n\n';
      return (previous ? gap : '') + textOf(block);
    })
    .join('');
}
