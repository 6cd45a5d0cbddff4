import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import type { Db } from '@/lib/db/client';

const ONLY_ROW = 1;
const ENCODING = { format: 'der', type: 'pkcs8' } as const;

export async function findSigningKey(db: Db): Promise<KeyObject | null> {
  const stored = await db.logKey.findUnique({ where: { id: ONLY_ROW } });
  return stored && createPrivateKey({ ...ENCODING, key: Buffer.from(stored.privateKey, 'base64') });
}

/** It is made when it is first needed, so that a new store is empty and can take a backup's key. */
export async function loadSigningKey(db: Db): Promise<KeyObject> {
  const found = await findSigningKey(db);
  if (found) return found;
  // Of several processes that do this at once, the first to write decides.
  const privateKey = generateKeyPairSync('ed25519').privateKey.export(ENCODING).toString('base64');
  await db.logKey.createMany({ data: { id: ONLY_ROW, privateKey }, skipDuplicates: true });
  return loadSigningKey(db);
}
