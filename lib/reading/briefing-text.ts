import { escapeUTF8 } from 'entities/escape';
import { escapeMarkdown, markdownLink } from '@/lib/text/write-markdown';

export interface BriefingItem {
  id: string;
  /** What the author's edits may be filed under. A new one goes under the first. */
  keys: [string, ...string[]];
  title: string;
  summary: string;
  /** Its page on this site. */
  path: string;
  links: { words: string; url: string }[];
  ticked: boolean;
  /** The author's own words. */
  comment?: string;
}

export interface BriefingSection {
  title: string;
  items: BriefingItem[];
}

export function tickedOnly(sections: BriefingSection[]): BriefingSection[] {
  return sections
    .map(({ title, items }) => ({ title, items: items.filter(({ ticked }) => ticked) }))
    .filter(({ items }) => items.length > 0);
}

export function briefingAsMarkdown(heading: string, sections: BriefingSection[]): string {
  const paragraphs = ({ title, summary, links, comment }: BriefingItem): string[] => [
    `**${escapeMarkdown(title)}**`,
    [escapeMarkdown(summary), links.map(({ words, url }) => markdownLink(words, url)).join(' · ')].join(' ').trim(),
    comment?.trim().replace(/^/gm, '> ') || '',
  ];
  const body = tickedOnly(sections).flatMap(({ title, items }) => [`## ${title}`, ...items.flatMap(paragraphs)]);
  return `${[`# ${escapeMarkdown(heading)}`, ...body].filter((text) => text.replace('>', '').trim()).join('\n\n')}\n`;
}

export function briefingAsHtml(heading: string, sections: BriefingSection[]): string {
  function html({ title, summary, links, comment }: BriefingItem): string {
    const sources = links.map(({ words, url }) => `<a href="${escapeUTF8(url)}">${escapeUTF8(words)}</a>`).join(' · ');
    const aside = comment?.trim()
      ? `<blockquote>${escapeUTF8(comment.trim()).replaceAll('\n', '<br>')}</blockquote>`
      : '';
    return `<p><strong>${escapeUTF8(title)}</strong><br>${escapeUTF8(summary)} ${sources}</p>${aside}`;
  }
  return `<h1>${escapeUTF8(heading)}</h1>${tickedOnly(sections)
    .map(({ title, items }) => `<h2>${title}</h2>${items.map(html).join('')}`)
    .join('')}`;
}
