// Releases up to 0.3.0 knew a key only by its parameter's name. This judges what they stored, once.
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import type { Source } from '@/lib/db/generated/client';
import { originOf, withoutKeys } from '@/lib/sources/address';
import { holdsAny, keysIn } from '@/lib/sources/credentials';
import { type SourceView, viewSource } from '@/lib/sources/list-sources';
import { setVisibility } from '@/lib/sources/manage-sources';

export const KEYS_STEP = 'keys';

async function takeKeysFromLinks(tx: Db, { queue }: Context, source: Source): Promise<void> {
  const keys = keysIn(source.url);
  const articles = await tx.article.findMany({
    where: { sourceId: source.id },
    select: { id: true, url: true, fetchUrl: true },
  });
  const showing = articles.filter(({ url }) => holdsAny(url, keys));
  for (const { id, url, fetchUrl } of showing)
    await tx.article.updateMany({ where: { id }, data: { url: withoutKeys(url, keys), fetchUrl: fetchUrl ?? url } });
  // The relative links in their texts were resolved against the address with the key.
  if (showing.length > 0) await queue.send(tx, 'rebuild', [{ sourceId: source.id }], { priority: -1 });
}

/** It runs as a store is opened, and in no job, so that no visitor is served first. */
export async function closeKeyedSources(context: Context): Promise<void> {
  const step = { where: { name: KEYS_STEP } };
  if ((await context.db.upgradeStep.count(step)) === 0) return;
  const closed = await context.transaction(async (tx) => {
    // Another process may have been quicker.
    if ((await tx.upgradeStep.deleteMany(step)).count === 0) return [];
    const keyed = (await tx.source.findMany()).filter(({ url }) => keysIn(url).length > 0);
    const open = keyed.filter(({ visibility }) => visibility === 'public');
    for (const source of keyed) await takeKeysFromLinks(tx, context, source);
    for (const { id } of open) await setVisibility({ ...context, db: tx }, id, 'members');
    await tx.closedSource.createMany({ data: open.map(({ id }) => ({ sourceId: id })) });
    return open;
  });
  for (const { id, url } of closed)
    context.log.warn(
      { source: id, origin: originOf(url) },
      'This source has a key in its address, so it is now for members only. The Sources page lists it.',
    );
}

/** Those that are still closed. For admins. */
export async function listClosedSources(db: Db): Promise<SourceView[]> {
  const sources = await db.source.findMany({
    where: { closed: { isNot: null }, visibility: 'members', url: { not: '' } },
    include: { publisher: true },
    orderBy: { id: 'asc' },
  });
  return sources.map((source) => viewSource(source, true));
}

export async function dismissClosedSources(db: Db): Promise<void> {
  await db.closedSource.deleteMany();
}
