import type { Archived } from '@/lib/archive/raw-archive';
import type { Content } from '@/lib/articles/derive-content';
import type { ItemKeys } from '@/lib/articles/identity';
import type { KnownArticle } from '@/lib/articles/known-articles';
import type { RevisionOrigin, Source } from '@/lib/db/generated/client';
import type { Item } from '@/lib/sources/parse/item';

/** An item on its way in, by feed, page, import or sample. */
export interface Arrival {
  item: Item;
  keys: ItemKeys;
  source: Source;
  origin: RevisionOrigin;
  known: KnownArticle | null;
}

/** An arrival that has been read, and that changes something. `archived` is null if archiving failed. */
export interface Change extends Arrival {
  articleId: string;
  content: Content;
  archived: Archived | null;
}

export type Outcome =
  | { status: 'created' | 'existing'; articleId: string; archived: boolean }
  | { status: 'erased' | 'failed'; reason: string; retry?: true };

/** An entry for an article whose text comes from its page is archived and remembered, but does not replace that text. */
export function isBehindPage({ origin, known }: Arrival): boolean {
  return origin !== 'page' && known?.current.origin === 'page';
}
