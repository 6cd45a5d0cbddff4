import { oneLine } from './strings';

/** Outside text as one line that Markdown shows as it is. */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|~&]/g, '\\$&')
    .replace(/^[#+=-]/, '\\$&')
    .replace(/^(\d+)([.)])(?=\s)/, '$1\\$2');
}

export function markdownLink(words: string, url: string): string {
  const escaped = url.replace(
    /[\s()<>\\]/g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
  return `[${escapeMarkdown(words)}](${escaped})`;
}

/** A line of Markdown as it reads: without its bullet, emphasis and escapes. */
export function withoutMarkdown<T extends string>(line: T): T {
  return line
    .replace(/^(?:\\?[-*+>] )+/, '')
    .replace(/\[([^[\]]{1,200})\]\((\[QUARANTINED_URL: [^\]]{1,300}\])\)?/g, '$1 $2')
    .replace(/\*\*|`|(?<![\w*])\*(?=\w)|(?<=[\w.!?:])\*(?![\w*])/g, '')
    .replace(/\\([-~*_#[\]()<>.+|])/g, '$1') as T;
}
