import { sumBy } from 'es-toolkit';
import { queueLogging } from '@/lib/archive/log/backlog';
import { type Archived, type ArchiveEntry, RawArchive } from '@/lib/archive/raw-archive';
import { MAX_SCANNED_BYTES, type Scannable } from '@/lib/archive/scan-original';
import type { Content } from '@/lib/articles/derive-content';
import type { ParserContext } from '@/lib/articles/parser';
import { batchesOf } from '@/lib/core/collections';
import { type BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import { requireRoom } from '@/lib/db/disk-room';
import { lockShared } from '@/lib/db/locks';
import { originOf } from '@/lib/sources/address';
import { shownUrlOf } from '@/lib/sources/parse/item';
import { loadDenylist, tierOf } from '@/lib/sources/trust-policy';
import { type Arrival, type Change, ERASED, NOT_ARCHIVED, type Outcome, selectorOf } from './arrival';
import { compareWithLast } from './compare-with-last';
import { decideArrival, needsReading } from './decide-arrival';
import { refuseErased } from './refuse-erased';
import { saveChanges } from './save-changes';
import { togetherOrSingly } from './together-or-singly';

/** Small enough that a transaction never keeps the embedded store's readers waiting long. */
export const ITEMS_PER_TRANSACTION = 200;
const BYTES_PER_TRANSACTION = 2 * 2 ** 20;
/** Short items go to the parser together, since the trip costs as much as reading one. A long one has its time limit to itself. */
const BYTES_PER_PARSE = 64 * 2 ** 10;

/** An original is on the disk three times while it is stored: in parts, in the log and in its table. */
const ROOM_PER_BYTE = 3;

type Draft = Omit<Change, 'archived'>;

const sizeOf = ({ item }: Arrival): number => item.content.length;

type Unscanned = Omit<ArchiveEntry, 'injectionFlags'> & Scannable;

function entryOf({ item, source, keys, known }: Arrival, articleId?: string): Unscanned {
  const { url: sourceRef, publishedAt: sourceTimestamp, content, contentType, title, author } = item;
  return {
    source: source.id,
    sourceRef,
    shownUrl: shownUrlOf(item, source.url),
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

/** Null where archiving failed. */
function archiveOrWarn(
  { transaction, parser, log }: ParserContext,
  entries: Unscanned[],
): Promise<(Archived | null)[]> {
  async function archive(some: Unscanned[]): Promise<Archived[]> {
    // A thread is sent all the memory behind a view, so a long original is copied short.
    const heads = some.map(({ content, contentType, title }) => ({
      content: new Uint8Array(content.subarray(0, MAX_SCANNED_BYTES)),
      contentType,
      title,
    }));
    const flags = await parser.run('scanOriginals', heads);
    return transaction(async (tx) => {
      await lockShared(tx, 'ingest');
      return new RawArchive(tx).append(
        ...some.map((entry, index) => ({ ...entry, injectionFlags: flags[index] ?? [] })),
      );
    });
  }
  return togetherOrSingly(entries, archive, (entry, error) => {
    if (!isBroadsheetError(error, 'erased'))
      log.warn(
        { source: entry.source, item: originOf(entry.sourceRef), err: error },
        'An original could not be archived',
      );
    return null;
  });
}

/** Each arrival's content, or why it has none. */
async function deriveAll(
  { parser }: ParserContext,
  arrivals: Arrival[],
  denylist: string[],
): Promise<Map<Arrival, Content | BroadsheetError>> {
  function derive(some: Arrival[]): Promise<Content[]> {
    const wanted = some.map((arrival) => {
      const { item, source, origin } = arrival;
      return {
        original: { ...item, url: shownUrlOf(item, source.url), origin, selector: selectorOf(arrival) },
        policy: { tier: tierOf(source, item.author, origin), productNameDenylist: denylist },
      };
    });
    return parser.run('deriveContents', wanted);
  }
  function explain(_: Arrival, error: unknown): BroadsheetError {
    if (!isBroadsheetError(error)) throw error;
    return error;
  }
  const batches = batchesOf(arrivals, BYTES_PER_PARSE, sizeOf);
  const derived = await Promise.all(
    batches.map((batch) => togetherOrSingly<Arrival, Content | BroadsheetError>(batch, derive, explain)),
  );
  return new Map(derived.flat().map((content, place) => [arrivals[place] as Arrival, content]));
}

/** Gives what the arrival changes, or else what became of it. */
async function consider(
  context: ParserContext,
  arrival: Arrival,
  content: Content | BroadsheetError,
): Promise<Draft | Outcome> {
  const { origin, known } = arrival;
  if ('code' in content) {
    // What we cannot read is still what was published.
    const [archived] = await archiveOrWarn(context, [entryOf(arrival, known?.id)]);
    return { status: 'failed', reason: content.message, ...(!archived && { retry: true }) };
  }
  const wall = origin === 'page' || origin === 'watch' ? content.page.wall : null;
  if (wall) return { status: 'failed', reason: wall };
  const articleId = known?.id ?? newId();
  const effect = decideArrival(arrival, { content, compared: await compareWithLast(context, arrival) });
  if (effect.action !== 'ignore') return { ...arrival, content, effect, articleId };
  if (effect.churn) await context.db.article.updateMany({ where: { id: articleId }, data: { churn: effect.churn } });
  return { status: 'existing', articleId, archived: !effect.isUnsettled };
}

/** What was crawled is worth storing without its original, which the next crawl brings. Nothing would mend the rest. */
const mayBeStored = ({ archived, isByHand }: Change): boolean => archived !== null || !isByHand;

async function archiveAndSave(context: ParserContext, drafts: Draft[], denylist: string[]): Promise<Outcome[]> {
  const archived = await archiveOrWarn(
    context,
    drafts.map((draft) => entryOf(draft, draft.articleId)),
  );
  const changes = drafts.map((draft, index): Change => ({ ...draft, archived: archived[index] ?? null }));
  const saved = await togetherOrSingly<Change, Outcome>(
    changes.filter(mayBeStored),
    (some) => saveChanges(context, some, denylist),
    ({ source, item }, error) => {
      if (isBroadsheetError(error, 'erased')) return ERASED;
      context.log.warn({ source: source.id, item: originOf(item.url), err: error }, 'An item could not be stored');
      return { status: 'failed', reason: 'The database refused it. The log says why.', retry: true };
    },
  );
  return changes.map((change) => (mayBeStored(change) ? (saved.shift() as Outcome) : NOT_ARCHIVED));
}

async function ingestBatch(context: ParserContext, arrivals: Arrival[]): Promise<Outcome[]> {
  const denylist = await loadDenylist(context.db);
  const refused = await refuseErased(context.db, arrivals);
  const unread = arrivals.filter((one) => !refused.has(one) && needsReading(one));
  requireRoom(context.settings, ROOM_PER_BYTE * sumBy(unread, sizeOf));
  const contents = await deriveAll(context, unread, denylist);
  const findings = await Promise.all(
    arrivals.map((arrival): Promise<Draft | Outcome> | Outcome => {
      const content = contents.get(arrival);
      if (content) return consider(context, arrival, content);
      if (!arrival.known || refused.has(arrival)) return ERASED;
      return { status: 'existing', articleId: arrival.known.id, archived: true };
    }),
  );
  const drafts = findings.filter((found) => 'effect' in found);
  const saved = await archiveAndSave(context, drafts, denylist);
  if (unread.length > 0) await queueLogging(context);
  return findings.map((found) => ('status' in found ? found : (saved.shift() as Outcome)));
}

/**
 * The one way in: read, archive, store, and queue the indexing. Running it twice changes nothing, and one bad item
 * never costs the others. The caller holds the source's lease, so that `known` stays true meanwhile.
 */
export async function ingest(context: ParserContext, arrivals: readonly Arrival[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const leastSize = BYTES_PER_TRANSACTION / ITEMS_PER_TRANSACTION;
  const batches = batchesOf(arrivals, BYTES_PER_TRANSACTION, (one) => Math.max(Math.floor(leastSize), sizeOf(one)));
  for (const batch of batches) outcomes.push(...(await ingestBatch(context, batch)));
  return outcomes;
}
