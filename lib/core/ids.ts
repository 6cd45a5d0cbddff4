import { createHash, randomBytes, randomFillSync } from 'node:crypto';

const noise = Buffer.alloc(5);
let lastTick = 0;

/** Ids sort in the order that they were made, which keeps indexes compact and gives lists a cursor. */
export function newId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  return lastTick.toString(36).padStart(11, '0') + randomFillSync(noise).readUIntBE(0, 5).toString(36).padStart(8, '0');
}

export function unguessable(bytes = 24): string {
  return randomBytes(bytes).toString('base64url');
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}
