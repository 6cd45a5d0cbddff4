import { isDeepStrictEqual } from 'node:util';
import { omitBy } from 'es-toolkit';
import { erasedAmong } from '@/lib/archive/tombstones';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Source, SourceFormat, Visibility } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { originOf } from './address';
import { audienceOf } from './audience';
import { secretsIn } from './credentials';
import { urlKeyOf } from './keys';
import { publisherNamed, publisherNameOf } from './publishers';
import { formatOf, parseSourceAddress } from './secrets';
import type { NewSource, SourceSettings } from './source-schema';
import { loadDenylist, withoutDenied } from './trust-policy';

const TRUST_FIELDS = ['kind', 'tier', 'roster', 'collaborators'] as const;

const COMMUNITIES: SourceFormat[] = ['hackernews', 'github', 'huggingface'];

export async function setVisibility(
  { db, events, queue }: Context,
  id: string,
  visibility: Visibility,
): Promise<Source> {
  await queue.send(db, 'visibility', [{}], { once: true });
  events.record(db, [{ kind: 'source_changed', subjectId: id }]);
  return db.source.update({ where: { id }, data: { visibility } });
}

/** The source that has this address, or that had it before it moved. A page that named a feed can still be followed in another format. */
async function findByAddress(db: Db, urlKey: string, format?: SourceFormat): Promise<Source | null> {
  const moved = await db.source.findFirst({ where: { formerUrlKey: urlKey, format } });
  if (moved && format) return moved;
  return (await db.source.findUnique({ where: { urlKey } })) ?? moved;
}

/** What was typed for an address that is already followed changes its source. A field that was left empty does not. */
async function addAgain(context: Context, known: Source, { url: pasted, ...given }: NewSource): Promise<Source> {
  if (given.visibility === 'public' && known.visibility === 'members')
    throw new BroadsheetError('conflict', 'That address is already followed for members. Make it public on its page.');
  const format = given.format ?? known.format;
  const { url, secret } = parseSourceAddress(pasted, format, given);
  const hasNewLogin = secretsIn(url).some((part) => !secretsIn(known.url).includes(part));
  // A secret goes only to the origin that it was typed for.
  const takesAddress = hasNewLogin || (secret && (format === 'mailbox' || originOf(url) !== originOf(known.url)));
  const changes = {
    ...omitBy(given, (value) => value === '' || value === undefined),
    ...(takesAddress && { url: pasted }),
    ...(secret && { visibility: 'members' as const }),
  };
  return Object.keys(changes).length > 0 ? changeSource(context, known.id, changes) : known;
}

/**
 * Call it in a transaction. Contacts nobody: the first crawl is merely made due. Adding an address twice gives the
 * source that has it, changed as is asked. With `leaveKnown`, as for a list that nobody typed, it is left as it is.
 */
export async function addSource(
  context: Context,
  given: NewSource,
  { leaveKnown = false } = {},
): Promise<{ source: Source; created: boolean }> {
  const { db, queue } = context;
  const { url: pasted, publisher, cookie, password, token, ...settings } = given;
  const format = formatOf(given);
  const { url, secret } = parseSourceAddress(pasted, format, { cookie, password, token });
  const urlKey = urlKeyOf(url);
  const namedFormat = settings.format && format;
  const known = await findByAddress(db, urlKey, namedFormat);
  if (known && !known.removedAt) {
    const source = leaveKnown ? known : await addAgain(context, known, { ...given, format: namedFormat });
    return { source, created: false };
  }
  const audience = audienceOf({ url, format, hasSecret: Boolean(secret), visibility: settings.visibility });
  const { id: publisherId } = await publisherNamed(db, publisher || publisherNameOf(url), audience.visibility);
  const data = {
    ...settings,
    title: settings.title && withoutDenied(settings.title, await loadDenylist(db)),
    format,
    ...(COMMUNITIES.includes(format) && { kind: 'community' as const }),
    secret: secret ?? null,
    // Following a removed source again does not open it unasked.
    visibility: known?.visibility === 'members' && !settings.visibility ? 'members' : audience.visibility,
    publisherId,
    nextCrawlAt: new Date(),
  };
  if (known) {
    if (TRUST_FIELDS.some((field) => settings[field] !== undefined))
      await queue.send(db, 'rebuild', [{ sourceId: known.id }]);
    if (data.visibility !== known.visibility) await setVisibility(context, known.id, data.visibility);
    return {
      source: await db.source.update({
        where: { id: known.id },
        // A mailbox goes on from where it stopped, so that what came meanwhile is read.
        data: {
          ...data,
          removedAt: null,
          paused: false,
          lastModified: null,
          ...(format !== 'mailbox' && { etag: null }),
        },
      }),
      created: true,
    };
  }
  const [source] = await db.source.createManyAndReturn({
    data: { id: newId(), url, urlKey, ...data },
    skipDuplicates: true,
  });
  return { source: source ?? ((await findByAddress(db, urlKey)) as Source), created: source !== undefined };
}

export async function getSource(db: Db, id: string): Promise<Source> {
  const source = await db.source.findUnique({ where: { id } });
  if (!source) throw new BroadsheetError('not_found', 'There is no source with that id.');
  return source;
}

/** An erased source keeps its row, since its emptied sightings refer to it. There is nothing in it to show or to change. */
export async function getUnerasedSource(db: Db, id: string): Promise<Source> {
  if ((await erasedAmong(db, ['source'], [id])).size > 0)
    throw new BroadsheetError('erased', 'This source was erased, with all of its articles.');
  return getSource(db, id);
}

/** A community's own format admits no other kind. The settings form sends every field, so one that is unchanged is no choice. */
function kindOf(format: SourceFormat, before: Source, wanted = before.kind): Source['kind'] {
  if (!COMMUNITIES.includes(format)) return wanted;
  if (wanted !== 'community' && wanted !== before.kind)
    throw new BroadsheetError('conflict', `A source of the format ${format} is always a community.`);
  return 'community';
}

function staysClosed(format: SourceFormat): BroadsheetError {
  return new BroadsheetError(
    'conflict',
    format === 'mailbox'
      ? 'Nothing was saved: a mailbox is always for members.'
      : 'Nothing was saved: a source with a cookie is always for members. To drop the cookie, remove the source and follow it again.',
  );
}

/** When the change bears on trust, the source's stored articles follow in the background. */
export function updateSource(context: Context, id: string, settings: SourceSettings): Promise<Source> {
  return context.transaction(async (db) => {
    await lock(db, 'ingest');
    return changeSource({ ...context, db }, id, settings);
  });
}

async function changeSource(
  { db: tx, queue, events }: Context,
  id: string,
  { publisher, url: pasted, cookie, password, token, ...settings }: SourceSettings,
): Promise<Source> {
  const before = await getUnerasedSource(tx, id);
  const publisherId = publisher ? (await publisherNamed(tx, publisher, before.visibility)).id : undefined;
  const format = settings.format ?? before.format;
  const address = pasted || before.url;
  const { url, secret: given } = address
    ? parseSourceAddress(address, format, { cookie, password, token })
    : { url: address };
  // A secret is not carried to another origin, or to another use.
  const staysPut = format === before.format && originOf(url) === originOf(before.url);
  const secret = given ?? (staysPut ? before.secret : null);
  const moves = url !== before.url || (settings.format ?? before.format) !== before.format;
  if (moves && ['import', 'sample'].includes(before.format))
    throw new BroadsheetError('conflict', 'This source is not crawled, so it has no address or format.');
  if (moves && (await tx.source.findFirst({ where: { urlKey: urlKeyOf(url), id: { not: id } } })))
    throw new BroadsheetError('conflict', 'Another source has that address.');
  const isNarrowedAnew = settings.selector !== undefined && settings.selector !== (before.selector ?? '');
  const rereads = moves || (isNarrowedAnew && format !== 'mailbox');
  const { visibility } = audienceOf(
    { url, format, hasSecret: Boolean(secret), visibility: settings.visibility },
    { ...before, hasSecret: Boolean(before.secret) },
  );
  if (settings.visibility === 'public' && before.visibility === 'members' && visibility === 'members')
    throw staysClosed(format);
  const after = await tx.source.update({
    where: { id },
    data: {
      ...settings,
      kind: kindOf(format, before, settings.kind),
      visibility,
      secret,
      publisherId,
      ...(moves && { url, urlKey: urlKeyOf(url), nextCrawlAt: new Date() }),
      ...(url !== before.url && { formerUrlKey: null }),
      ...(rereads && { etag: null, lastModified: null }),
    },
  });
  if (TRUST_FIELDS.some((field) => !isDeepStrictEqual(before[field], after[field])))
    await queue.send(tx, 'rebuild', [{ sourceId: id }]);
  if (before.visibility !== after.visibility) await queue.send(tx, 'visibility', [{}], { once: true });
  events.record(tx, [{ kind: 'source_changed', subjectId: id }]);
  return after;
}

/** Stops crawling it for good. Its articles and originals stay. */
export async function removeSource(db: Db, id: string): Promise<void> {
  await getSource(db, id);
  await db.source.update({ where: { id }, data: { removedAt: new Date(), nextCrawlAt: null } });
}

/** Imported articles belong to one source for each publisher and visibility, which is never crawled. Call it as the imports' writer. */
export async function importSourceOf(db: Db, publisherName: string, visibility: Visibility): Promise<Source> {
  const { id: publisherId } = await publisherNamed(db, publisherName, visibility);
  const kind = { format: 'import', publisherId, visibility } as const;
  const known = await db.source.findFirst({ where: kind, orderBy: { id: 'asc' } });
  if (known) return known;
  const id = newId();
  return db.source.create({ data: { id, url: '', urlKey: sha256(`import ${id}`), ...kind } });
}

/** Removes an erased source, and every word about it. The row stays, since its emptied sightings refer to it. */
export async function forgetSource(tx: Db, id: string): Promise<void> {
  const { publisherId } = await getSource(tx, id);
  const words = {
    url: '',
    title: null,
    topic: null,
    selector: null,
    lastError: null,
    secret: null,
    etag: null,
    roster: {},
    collaborators: [],
  };
  const nobody = await publisherNamed(tx, 'Erased source');
  await tx.source.update({
    where: { id },
    data: { ...words, urlKey: sha256(`erased ${id}`), formerUrlKey: null, publisherId: nobody.id },
  });
  await removeSource(tx, id);
  await tx.publisher.deleteMany({ where: { id: publisherId, sources: { none: {} } } });
}
