// A briefing as it travels to the browser, and as it is kept once it is shared.

export interface BriefingItem {
  id: string;
  /** What the author's edits may be filed under. A new one goes under the first. */
  keys: [string, ...string[]];
  /** The opening has none. */
  title: string;
  summary: string;
  /** Who worded the summary. A `source` is the first of the links. The desk's own are made of headlines or of approved values. */
  wordedBy: 'source' | 'model' | 'desk' | 'author';

  /** A story in one sentence, for the opening. */
  line?: string;
  isLineWritten?: boolean;
  /** Its page on this site. */
  path: string;
  /** A PDF's or a newsletter's `url` is a path on this site. */
  links: { words: string; url: string }[];
  /** All that it rests on. */
  revisionIds: string[];
  isForMembers?: boolean;
  ticked: boolean;
  /** The author's own words. */
  comment?: string;
}

export interface BriefingSection {
  title: string;
  items: BriefingItem[];
}

export const OPENING = 'opening';
export const WRITTEN_BY_MODEL = 'Written by a model, and checked';

export const itemsOf = (sections: readonly BriefingSection[]): BriefingItem[] => sections.flatMap(({ items }) => items);

export function tickedOnly(sections: BriefingSection[]): BriefingSection[] {
  return sections
    .map(({ title, items }) => ({ title, items: items.filter(({ ticked }) => ticked) }))
    .filter(({ items }) => items.length > 0);
}

/** What a reader must be told of an item wherever it goes. */
export function remarksOn({ wordedBy, isForMembers }: BriefingItem): string[] {
  return [...(wordedBy === 'model' ? [WRITTEN_BY_MODEL] : []), ...(isForMembers ? ["Rests on a members' source"] : [])];
}
