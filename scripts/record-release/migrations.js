import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The checksum of each migration, by its name. */
export function readMigrations(checkout) {
  const folder = join(checkout, 'prisma/migrations');
  const checksumOf = (name) =>
    createHash('sha256')
      .update(readFileSync(join(folder, name, 'migration.sql')))
      .digest('hex');
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, checksumOf(name)]));
}
