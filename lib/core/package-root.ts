/** This file lies in lib/core as source, and in dist/ or .bench/ when bundled. */
export const PACKAGE_ROOT = import.meta.dirname.replace(/\/(lib\/core|dist|\.bench)$/, '');
