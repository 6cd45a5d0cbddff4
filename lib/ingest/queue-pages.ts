import { groupBy } from '@/lib/core/collections';
import type { Context } from '@/lib/context/context';
import { DAY, fromNow, MINUTE, SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { arxivPaperOf } from '@/lib/sources/parse/feed-habits';
import { type Change, isOwnPost } from './arrival';

/** The pages of older entries are a backlog, and wait for those that could make today's front page. */
const BACKLOG_AGE = 3 * DAY;
// Past both of these, an entry is history, whose pages are fetched a few minutes apart.
const HISTORY_PLACE = 30;
const HISTORY_AGE = 14 * DAY;
const HISTORY_PACE = 5 * MINUTE;
/** Between the saved links to one site. A person is waiting for these, and may have thousands. */
const SAVED_LINK_PACE = SECOND;

function wantsPage(change: Change): boolean {
  const { origin, item, source } = change;
  if (change.effect.action === 'record') return true;
  // An abstract is whole, and its paper is fetched only when a reader asks.
  if (arxivPaperOf(item.url) && source.format !== 'import') return false;
  return origin === 'entry' && item.isTeaser && source.fullText && !isOwnPost(change);
}

export async function queuePages(tx: Db, { queue }: Context, changes: Change[]): Promise<void> {
  const ageOf = ({ item }: Change): number => Date.now() - (item.publishedAt?.getTime() ?? Date.now());
  function waitOf(change: Change): number {
    const { place = 0, source } = change;
    if (source.format === 'import') return place * SAVED_LINK_PACE;
    return ageOf(change) > HISTORY_AGE ? Math.max(0, place + 1 - HISTORY_PLACE) * HISTORY_PACE : 0;
  }
  for (const alike of groupBy(
    changes.filter(wantsPage),
    (change) => waitOf(change) || ageOf(change) > BACKLOG_AGE,
  ).values()) {
    const [first] = alike;
    const options = {
      once: true,
      priority: ageOf(first) > BACKLOG_AGE ? -1 : 0,
      startAfter: waitOf(first) ? fromNow(waitOf(first)) : undefined,
    };
    await queue.send(
      tx,
      'page',
      alike.map(({ articleId }) => ({ articleId })),
      options,
    );
  }
}
