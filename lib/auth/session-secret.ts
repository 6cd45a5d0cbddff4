import type { Context } from '@/lib/context/context';
import { unguessable } from '@/lib/core/ids';

const NAME = 'session';

/** The key that seals session cookies: the setting, or else one kept in the database, where every machine finds it. */
export async function loadSessionSecret({ db, settings }: Pick<Context, 'db' | 'settings'>): Promise<string> {
  if (settings.BROADSHEET_SECRET) return settings.BROADSHEET_SECRET;
  const stored = await db.secret.findUnique({ where: { name: NAME } });
  if (stored) return stored.value;
  // Of several processes that start at once, the first to write decides.
  await db.secret.createMany({ data: { name: NAME, value: unguessable(32) }, skipDuplicates: true });
  return (await db.secret.findUniqueOrThrow({ where: { name: NAME } })).value;
}
