import { dirname } from 'node:path';

/** This file lies one folder below the root, both as source and when bundled into dist/. */
export const PACKAGE_ROOT = dirname(import.meta.dirname);
