/** What a reviewer may say that a plain name is. It is only a label. */
export const CATEGORIES = {
  company: 'Company',
  institution: 'Institution',
  person: 'Person',
  product: 'Product',
  place: 'Place',
} as const;

export type Category = keyof typeof CATEGORIES;
