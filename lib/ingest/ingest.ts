import { type Archived, type ArchiveEntry, RawArchive } from '@/lib/archive/raw-archive';
import { erasedAmong } from '@/lib/archive/tombstones';
import type { Content } from '@/lib/articles/derive-content';
import type { ParserContext } from '@/lib/articles/parser';
import { chunks } from '@/lib/collections';
import { requireRoom } from '@/lib/db/disk-room';
import { lockShared } from '@/lib/db/locks';
import { isBroadsheetError } from '@/lib/errors';
import { newId } from '@/lib/ids';
import { publicAddress } from '@/lib/sources/address';
import { loadDenylist, tierOf } from '@/lib/sources/trust-policy';
import type { Arrival, Change, Outcome } from './arrival';
import { saveChanges } from './save-changes';
import { togetherOrSingly } from './together-or-singly';

/** Small enough that a transaction never keeps the embedded store's readers waiting long. */
const BATCH = 25;
const ERASED: Outcome = {
  status: 'erased',
  reason: 'An admin erased this content or this address, so it is not taken in again.',
};

function sameDetails({ keys, known }: Arrival): boolean {
  return (
    known !== null &&
    known.keys.archived &&
    (['url', 'title', 'author', 'date'] as const).every((part) => known.keys[part] === keys[part])
  );
}

const sameBytes = (arrival: Arrival): boolean =>
  arrival.origin !== 'page' && sameDetails(arrival) && arrival.known?.keys.content === arrival.keys.content;

/** Other ads, nonces or markup around the same words change nothing. */
function sameWords(arrival: Arrival, content: Content): boolean {
  const { known, origin } = arrival;
  if (origin === 'page')
    return (
      known?.current.origin === 'page' && known.current.textKey === content.textKey && known.current.archiveUid !== null
    );
  return sameDetails(arrival) && known?.keys.body === content.bodyKey;
}

function entryOf({ item, source, keys, known }: Arrival, articleId?: string): ArchiveEntry {
  const { url: sourceRef, publishedAt: sourceTimestamp, content, contentType, title, author } = item;
  return {
    source: source.id,
    sourceRef,
    urlKey: keys.url,
    content,
    contentType,
    title,
    author,
    sourceTimestamp,
    articleId,
    occasion: (known?.current.number ?? 0) + 1,
  };
}

/** Null where archiving failed: the article is worth storing even so, and a later crawl or import mends the link. */
function archiveOrWarn({ transaction, log }: ParserContext, entries: ArchiveEntry[]): Promise<(Archived | null)[]> {
  const archive = (some: ArchiveEntry[]): Promise<Archived[]> =>
    transaction(async (tx) => {
      await lockShared(tx, 'ingest');
      return new RawArchive(tx).appendAll(some);
    });
  return togetherOrSingly(entries, archive, (entry, error) => {
    log.warn(
      { source: entry.source, item: publicAddress(entry.sourceRef), err: error },
      'An original could not be archived, so its article has no link to it',
    );
    return null;
  });
}

/** Gives the content if the arrival changes anything, or else what became of it. */
async function read(context: ParserContext, arrival: Arrival, denylist: string[]): Promise<Content | Outcome> {
  const { item, source, origin, known } = arrival;
  const unchanged = known && ({ status: 'existing', articleId: known.id, archived: true } as const);
  if (unchanged && sameBytes(arrival)) return unchanged;
  try {
    const selector = origin === 'watch' ? source.selector : null;
    const content = await context.parser.run(
      'deriveContent',
      { ...item, origin, selector },
      { tier: tierOf(source, item.author, origin), productNameDenylist: denylist },
    );
    const wall = origin === 'page' || origin === 'watch' ? content.page.wall : null;
    if (wall) return { status: 'failed', reason: wall };
    return unchanged && sameWords(arrival, content) ? unchanged : content;
  } catch (error) {
    if (!isBroadsheetError(error)) throw error;
    // What we cannot read is still what was published.
    await archiveOrWarn(context, [entryOf(arrival, known?.id)]);
    return { status: 'failed', reason: error.message };
  }
}

async function ingestBatch(context: ParserContext, arrivals: Arrival[]): Promise<Outcome[]> {
  const denylist = await loadDenylist(context.db);
  const erased = await erasedAmong(
    context.db,
    arrivals.flatMap(({ keys }) => [keys.url, keys.content]),
  );
  const readings = await Promise.all(
    arrivals.map((arrival) =>
      erased.has(arrival.keys.url) || erased.has(arrival.keys.content) ? ERASED : read(context, arrival, denylist),
    ),
  );

  const drafts = arrivals.flatMap((arrival, index) => {
    const content = readings[index] as Content | Outcome;
    return 'status' in content ? [] : [{ ...arrival, content, articleId: arrival.known?.id ?? newId() }];
  });
  const archived = await archiveOrWarn(
    context,
    drafts.map((draft) => entryOf(draft, draft.articleId)),
  );
  const changes = drafts.map((draft, index): Change => ({ ...draft, archived: archived[index] ?? null }));

  const saved = await togetherOrSingly<Change, Outcome>(
    changes,
    (some) => saveChanges(context, some, denylist),
    ({ source, item }, error) => {
      if (isBroadsheetError(error, 'erased')) return ERASED;
      context.log.warn({ source: source.id, item: publicAddress(item.url), err: error }, 'An item could not be stored');
      return { status: 'failed', reason: 'The database refused it. The log says why.', retry: true };
    },
  );
  return readings.map((reading) => ('status' in reading ? reading : (saved.shift() as Outcome)));
}

/**
 * The one way in: read, archive, store, and queue the indexing. Running it twice changes nothing, and one bad item
 * never costs the others. The caller holds the source's lease, so that `known` stays true meanwhile.
 */
export async function ingest(context: ParserContext, arrivals: readonly Arrival[]): Promise<Outcome[]> {
  requireRoom(context.settings);
  const outcomes: Outcome[] = [];
  for (const batch of chunks(arrivals, BATCH)) outcomes.push(...(await ingestBatch(context, batch)));
  return outcomes;
}
