export const SECTION_TITLES = {
  release: 'Releases',
  business: 'Business',
  policy: 'Policy and law',
  safety: 'Safety',
  research: 'Research',
  other: 'Also in the news',
  guide: 'Guides',
  opinion: 'Opinion',
} as const;

export type NewsSection = keyof typeof SECTION_TITLES;
export const SECTION_NAMES = Object.keys(SECTION_TITLES) as [NewsSection, ...NewsSection[]];

/** What is printed over a story. One that the weights are unsure of has no label. */
export const sectionLabel = (section: NewsSection): string | undefined =>
  section === 'other' ? undefined : SECTION_TITLES[section];

/** From 0 to 1. A section that is left out has no chance. */
export type SectionChances = Partial<Record<NewsSection, number>>;

/** They are ranked like any other, but the page keeps them out of the top stories. */
export const isSetApart = (section: NewsSection): boolean => section === 'guide' || section === 'opinion';
