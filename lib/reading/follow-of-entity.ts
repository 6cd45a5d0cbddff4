import type { Db } from '@/lib/db/client';
import { resolveEntityId } from '@/lib/entities/entities';

/** The id of a person's follow of this entity, or of one that was merged into it. */
export async function followOfEntity(db: Db, userId: string, entityId: string): Promise<string | undefined> {
  const follows = await db.followedSearch.findMany({
    where: { userId, query: '', sourceId: '', entityId: { not: '' } },
    select: { id: true, entityId: true },
  });
  for (const follow of follows) if ((await resolveEntityId(db, follow.entityId)) === entityId) return follow.id;
  return undefined;
}
