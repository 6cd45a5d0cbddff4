// A briefing as it is copied. `site` is this desk's address.
import { escapeUTF8 } from 'entities/escape';
import { escapeMarkdown, markdownLink } from '@/lib/text/write-markdown';
import { type BriefingItem, type BriefingSection, remarksOn, tickedOnly } from './briefing-item';

const addressOf = (url: string, site: string): string => (url.startsWith('/') ? site + url : url);

export function briefingAsMarkdown(heading: string, sections: BriefingSection[], site: string): string {
  function paragraphs(item: BriefingItem): string[] {
    const { title, summary, links, comment } = item;
    const sources = links.map(({ words, url }) => markdownLink(words, addressOf(url, site)));
    const credits = [...sources, ...remarksOn(item).map((remark) => `_${remark}_`)];
    return [
      title && `**${escapeMarkdown(title)}**`,
      `${escapeMarkdown(summary)} ${credits.join(' · ')}`.trim(),
      comment?.trim().replace(/^/gm, '> ') || '',
    ];
  }
  const body = tickedOnly(sections).flatMap(({ title, items }) => [
    title && `## ${title}`,
    ...items.flatMap(paragraphs),
  ]);
  return `${[`# ${escapeMarkdown(heading)}`, ...body].filter((text) => text.replace('>', '').trim()).join('\n\n')}\n`;
}

export function briefingAsHtml(heading: string, sections: BriefingSection[], site: string): string {
  function html(item: BriefingItem): string {
    const { title, summary, links, comment = '' } = item;
    const sources = links.map(
      ({ words, url }) => `<a href="${escapeUTF8(addressOf(url, site))}">${escapeUTF8(words)}</a>`,
    );
    const credits = [...sources, ...remarksOn(item).map((remark) => `<em>${escapeUTF8(remark)}</em>`)];
    const headline = title && `<strong>${escapeUTF8(title)}</strong><br>`;
    const aside = comment.trim() && `<blockquote>${escapeUTF8(comment.trim()).replaceAll('\n', '<br>')}</blockquote>`;
    return `<p>${headline}${escapeUTF8(summary)} ${credits.join(' · ')}</p>${aside}`;
  }
  const body = tickedOnly(sections).map(
    ({ title, items }) => (title && `<h2>${title}</h2>`) + items.map(html).join(''),
  );
  return `<h1>${escapeUTF8(heading)}</h1>${body.join('')}`;
}
