// What an arrival does to its article. Nothing here reads or writes.
import { type Churn, NO_CHURN, weighChurn } from '@/lib/articles/churn';
import type { ComparedOriginals } from '@/lib/articles/compare-originals';
import type { Content } from '@/lib/articles/derive-content';
import type { KnownArticle } from '@/lib/articles/known-articles';
import { type Arrival, type Effect, isOwnPost, selectorOf } from './arrival';

export interface Ignored {
  action: 'ignore';
  churn?: Churn;
  /** Restless markup has changed, and counts only if the next reading finds it so too. */
  isUnsettled?: boolean;
}

/** What reading an arrival found. */
export interface ArrivalFindings {
  content: Pick<Content, 'bodyKey' | 'textKey'>;
  /** With the original that last came the same way, if the archive has it. */
  compared: ComparedOriginals | null;
}

/**
 * How an arrival stands to its article's present text. It came the `same` way; or it `replaces` a text that came
 * another way; or it is an entry `behind` its page's text; or it is `unwanted`.
 */
export function standingOf(arrival: Arrival): 'new' | 'same' | 'replaces' | 'behind' | 'unwanted' {
  const { origin, known, isByHand } = arrival;
  if (!known) return 'new';
  const present = known.current.origin;
  if (origin === present) return 'same';
  // What a person gave stays until a person gives another. Its page may be a paywall's teaser.
  if (present === 'import' && !isByHand) return 'unwanted';
  return origin === 'entry' && present === 'page' && !isOwnPost(arrival) ? 'behind' : 'replaces';
}

function sameDetails({ keys, origin }: Arrival, known: KnownArticle): boolean {
  if (origin === 'page') return known.current.archiveUid !== null;
  return (
    known.keys.archived &&
    (['url', 'title', 'author', 'date'] as const).every((part) => known.keys[part] === keys[part])
  );
}

/** False if it would be ignored whatever it says, which spares the parser most of every crawl. */
export function needsReading(arrival: Arrival): boolean {
  const { known, origin, keys } = arrival;
  const standing = standingOf(arrival);
  if (standing === 'unwanted') return false;
  if (!known || standing === 'replaces' || origin === 'page') return true;
  return (
    !sameDetails(arrival, known) ||
    known.keys.content !== keys.content ||
    selectorOf(arrival) !== known.current.selector
  );
}

/** Other advertisements, nonces or wrappers around the same words, links and images change nothing. */
function decideOnNewVersion(
  arrival: Arrival,
  known: KnownArticle,
  asStored: boolean,
  compared: ComparedOriginals | null,
): Effect | Ignored {
  const { origin } = arrival;
  if (selectorOf(arrival) !== known.current.selector)
    return asStored ? { action: 'amend', churn: NO_CHURN } : { action: 'revise', as: 'text', churn: NO_CHURN };

  const hasOtherWords = !asStored && !compared?.sameWords;
  const isTicking = hasOtherWords && compared?.saysTheSame && (origin === 'watch' || origin === 'page');
  // A change to a watched page's words is itself the news.
  if (hasOtherWords && !isTicking)
    return { action: 'revise', as: origin === 'watch' ? 'news' : 'edit', churn: NO_CHURN };

  const changed = [...(compared?.removed ?? []), ...(compared?.added ?? [])].map(({ key }) => key);
  const { keep, churn } = weighChurn(known.churn, changed);
  if (changed.length > 0 && keep) return { action: 'revise', as: 'edit', churn };
  // It is no edit, and its original is still kept.
  if (isTicking) return { action: 'revise', as: 'text', churn };
  if (!sameDetails(arrival, known)) return { action: 'amend' };
  if (changed.length + known.churn.waiting.length === 0) return { action: 'ignore' };
  return { action: 'ignore', churn, isUnsettled: churn.waiting.length > 0 };
}

export function decideArrival(arrival: Arrival, { content, compared }: ArrivalFindings): Effect | Ignored {
  const { known } = arrival;
  if (!known) return { action: 'create' };
  if (!needsReading(arrival)) return { action: 'ignore' };
  const standing = standingOf(arrival);
  if (standing === 'behind') {
    const effect = decideOnNewVersion(arrival, known, content.bodyKey === known.keys.body, compared);
    return effect.action === 'ignore' ? effect : { action: 'record', churn: effect.churn };
  }
  const asStored = content.textKey === known.current.textKey;
  if (standing === 'same') return decideOnNewVersion(arrival, known, asStored, compared);
  // A trusted member's post has another tier than its page had, so even the same words are read anew.
  if (asStored && !isOwnPost(arrival)) return { action: 'amend' };
  return { action: 'revise', as: 'text', churn: NO_CHURN };
}
