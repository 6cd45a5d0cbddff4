/** Words of a block that were a link. They stand in the block's text, in the order of the list. */
export interface BlockLink {
  words: string;
  /** The http or https address. Absent once quarantined. */
  url?: string;
  /** Set in place of `url` when the link is quarantined. */
  domain?: string;
}

interface Prose {
  text: string;
  links?: BlockLink[];
}

/** The structure of an article: plain strings only, so that no outside markup can reach a page. */
export type Block =
  | ({ kind: 'paragraph' | 'quote' } & Prose)
  | ({ kind: 'heading'; level: 2 | 3 | 4 } & Prose)
  | ({ kind: 'item'; ordered: boolean; depth: number } & Prose)
  | { kind: 'code'; text: string }
  | { kind: 'table'; rows: string[][] };
