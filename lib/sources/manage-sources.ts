import { isDeepStrictEqual } from 'node:util';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId, sha256 } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { Source, SourceFormat, Visibility } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { originOf } from './address';
import { audienceOf } from './audience';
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

/** Call it in a transaction. Contacts nobody: the first crawl is merely made due. Adding an address twice gives the source that has it. */
export async function addSource(
  context: Context,
  { url: pasted, publisher, cookie, password, token, ...settings }: NewSource,
): Promise<{ source: Source; created: boolean }> {
  const { db, queue } = context;
  const format = formatOf({ url: pasted, format: settings.format });
  const { url, secret } = parseSourceAddress(pasted, format, { cookie, password, token });
  const urlKey = urlKeyOf(url);
  const find = (): Promise<Source | null> =>
    db.source.findFirst({ where: { OR: [{ urlKey }, { formerUrlKey: urlKey }] } });
  const known = await find();
  if (known && !known.removedAt) {
    // Asking for less must never be answered with a source that stays public.
    const closes = known.visibility === 'public' && (settings.visibility === 'members' || secret !== undefined);
    if (secret && format === known.format && originOf(url) === originOf(known.url))
      await db.source.update({ where: { id: known.id }, data: { secret } });
    return { source: closes ? await setVisibility(context, known.id, 'members') : known, created: false };
  }
  const audience = audienceOf({ url, format, hasSecret: Boolean(secret), visibility: settings.visibility });
  const { id: publisherId } = await publisherNamed(db, publisher || publisherNameOf(url), audience.visibility);
  const data = {
    ...settings,
    title: settings.title && withoutDenied(settings.title, await loadDenylist(db)),
    ...(format === 'mailbox' && { format }),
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
        data: { ...data, removedAt: null, paused: false, etag: null, lastModified: null },
      }),
      created: true,
    };
  }
  const [source] = await db.source.createManyAndReturn({
    data: { id: newId(), url, urlKey, ...data },
    skipDuplicates: true,
  });
  return { source: source ?? ((await find()) as Source), created: source !== undefined };
}

export async function getSource(db: Db, id: string): Promise<Source> {
  const source = await db.source.findUnique({ where: { id } });
  if (!source) throw new BroadsheetError('not_found', 'There is no source with that id.');
  return source;
}

/** When the change bears on trust, the source's stored articles follow in the background. */
export function updateSource(
  { transaction, queue, events }: Context,
  id: string,
  { publisher, url: pasted, cookie, password, token, ...settings }: SourceSettings,
): Promise<Source> {
  return transaction(async (tx) => {
    await lock(tx, 'ingest');
    const before = await getSource(tx, id);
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
    const rereads = moves || (settings.selector !== undefined && settings.selector !== (before.selector ?? ''));
    const { visibility } = audienceOf(
      { url, format, hasSecret: Boolean(secret), visibility: settings.visibility },
      { ...before, hasSecret: Boolean(before.secret) },
    );
    const after = await tx.source.update({
      where: { id },
      data: {
        ...settings,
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
  });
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
