import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** What `scripts/record-release/record.js` recorded of each release. A recording is never edited. */
export const RELEASES = readdirSync(join(import.meta.dirname, 'releases'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const file = (part) => join(import.meta.dirname, 'releases', name, part);
    return { name, file, stored: JSON.parse(readFileSync(file('stored.json'), 'utf8')) };
  });
