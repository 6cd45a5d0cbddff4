import type { Db } from '@/lib/db/client';

/** Null until their browser has told us. */
export async function timeZoneOf(db: Db, userId: string): Promise<string | null> {
  return (await db.user.findUniqueOrThrow({ where: { id: userId }, select: { timeZone: true } })).timeZone;
}

export async function setTimeZone(db: Db, userId: string, timeZone: string): Promise<void> {
  await db.user.update({ where: { id: userId }, data: { timeZone } });
}
