import { type BriefingItem, type BriefingSection, remarksOn, tickedOnly } from '@/lib/briefings/briefing-item';
import type { Letter, LetterItem } from './letter';

function letterItem(item: BriefingItem, home: string): LetterItem {
  const { title, summary, links, comment, path } = item;
  const credit = [links.map(({ words }) => words).join(', '), ...remarksOn(item)].filter(Boolean).join(' · ');
  return {
    title: title || 'In brief',
    summary,
    credit,
    path: title ? path : home,
    ...(comment?.trim() && { comment }),
  };
}

/** `home` is where the opening leads. */
export function sectionsOfLetter(sections: BriefingSection[], home = '/'): Letter['sections'] {
  return tickedOnly(sections).map(({ title, items }) => ({
    title,
    items: items.map((item) => letterItem(item, home)),
  }));
}
