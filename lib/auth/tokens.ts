import { newId, sha256, unguessable } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';

/** Only its hash is kept, so this is the one time that the token can be shown. */
export async function createToken(db: Db, userId: string, name: string): Promise<string> {
  const token = `bst_${unguessable(32)}`;
  await db.apiToken.create({ data: { id: newId(), userId, name, hash: sha256(token) } });
  return token;
}

export function listTokens(db: Db, userId: string): Promise<{ id: string; name: string; createdAt: Date }[]> {
  return db.apiToken.findMany({
    where: { userId },
    select: { id: true, name: true, createdAt: true },
    orderBy: { id: 'desc' },
  });
}

export async function revokeToken(db: Db, userId: string, id: string): Promise<void> {
  await db.apiToken.deleteMany({ where: { id, userId } });
}
