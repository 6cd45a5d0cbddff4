import { erasedAmong } from '@/lib/archive/tombstones';
import type { Db } from '@/lib/db/client';
import type { Arrival } from './arrival';

/**
 * An earlier release marked an erased article only by its address. That mark still keeps it out, but not where the
 * source has a living article there: the address is then shared, as a changelog's is.
 * No migration can turn the mark into another kind, since it also refuses bytes at that address that we have never seen.
 */
async function atBuriedAddresses(db: Db, arrivals: readonly Arrival[]): Promise<Arrival[]> {
  const buried = await erasedAmong(
    db,
    ['address'],
    arrivals.map(({ keys }) => keys.url),
  );
  const refused: Arrival[] = [];
  for (const arrival of arrivals.filter(({ keys, known }) => !known && buried.has(keys.url))) {
    const sharing = await db.article.count({ where: { sourceId: arrival.source.id, urlKey: arrival.keys.url } });
    if (sharing === 0) refused.push(arrival);
  }
  return refused;
}

/** Those whose bytes, article or source an admin has erased. */
export async function namedInErasures<T extends Arrival>(db: Db, arrivals: readonly T[]): Promise<T[]> {
  const namesOf = ({ keys, known, source }: Arrival): string[] => [keys.content, source.id, known?.id ?? ''];
  const erased = await erasedAmong(db, ['content', 'article', 'source'], arrivals.flatMap(namesOf));
  return arrivals.filter((arrival) => arrival.wasErased || namesOf(arrival).some((name) => erased.has(name)));
}

/** The arrivals that must not be taken in. */
export async function refuseErased(db: Db, arrivals: readonly Arrival[]): Promise<Set<Arrival>> {
  return new Set([...(await namedInErasures(db, arrivals)), ...(await atBuriedAddresses(db, arrivals))]);
}
