import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/core/package-root';

const files = readdirSync(join(PACKAGE_ROOT, 'app'), { recursive: true }).map(String).sort();

/** The files of app/ that have this name, each with the path that it answers. */
export function appFiles(name) {
  return files
    .filter((file) => basename(file) === name)
    .map((file) => ({
      file: join(PACKAGE_ROOT, 'app', file),
      path: `/${dirname(file)}`.replace(/\/\(\w+\)|\/\.$/g, '') || '/',
    }));
}

export const sourceFiles = (folder) =>
  readdirSync(join(PACKAGE_ROOT, folder), { recursive: true })
    .map((name) => join(PACKAGE_ROOT, folder, String(name)))
    .filter((file) => /\.tsx?$/.test(file));
