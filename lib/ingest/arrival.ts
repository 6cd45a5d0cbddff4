import type { Archived } from '@/lib/archive/raw-archive';
import type { Churn } from '@/lib/articles/churn';
import type { Content } from '@/lib/articles/derive-content';
import type { ItemKeys } from '@/lib/articles/identity';
import type { KnownArticle } from '@/lib/articles/known-articles';
import type { RevisionOrigin, Source } from '@/lib/db/generated/client';
import { siteOf } from '@/lib/sources/address';
import type { Item } from '@/lib/sources/parse/item';
import { tierOf } from '@/lib/sources/trust-policy';
import { isExternalTier } from '@/lib/trust/tiers';

/** An item on its way in, by feed, page, import or sample. */
export interface Arrival {
  item: Item;
  keys: ItemKeys;
  source: Source;
  origin: RevisionOrigin;
  known: KnownArticle | null;
  /** A person imported, uploaded or added it, so no crawl will bring it again. */
  isByHand?: boolean;
  /** It is the entry of an article that was erased. */
  wasErased?: boolean;
  /** How many entries of the same reading are newer, or how many saved links to its site came before it. */
  place?: number;
}

/** What an arrival does, unless it is ignored. Each of these archives it. */
export type Effect = { churn?: Churn } & (
  | { action: 'create' }
  /** A new revision: the publisher's `edit`, an edit that is `news`, or only a better `text` of ours. */
  | { action: 'revise'; as: 'edit' | 'news' | 'text' }
  /** The same words with other details, or with an original at last. */
  | { action: 'amend' }
  /** It is remembered, and the article's text stays. */
  | { action: 'record' }
);

/** An arrival that has been read, and that changes something. `archived` is null if archiving failed. */
export interface Change extends Arrival {
  content: Content;
  effect: Effect;
  articleId: string;
  archived: Archived | null;
}

export type Outcome =
  | { status: 'created' | 'existing'; articleId: string; archived: boolean }
  | { status: 'erased' | 'failed'; reason: string; retry?: true };

export const ERASED: Outcome = {
  status: 'erased',
  reason: 'An admin erased this entry or its content, so it is not taken in again.',
};

export const NOT_ARCHIVED: Outcome = {
  status: 'failed',
  reason: 'Its original could not be archived, so it was not stored. The log says why.',
  retry: true,
};

/** A trusted member's post is whole however short it is. Its page would be an outsider's, comments and all. */
export function isOwnPost(arrival: Arrival): boolean {
  const { source, item, origin } = arrival;
  if (origin !== 'entry' || source.kind !== 'community' || linkedDomainOf(arrival)) return false;
  return !isExternalTier(tierOf(source, item.author, origin));
}

export function selectorOf({ origin, source }: Arrival): string | null {
  return (origin === 'watch' && source.selector) || null;
}

export function linkedDomainOf({ source, item }: Arrival): string | null {
  if (source.kind !== 'community') return item.publisherSite ?? null;
  const domain = siteOf(item.url);
  return [source.url, item.commentsUrl].some((home) => home && siteOf(home) === domain) ? null : domain;
}
