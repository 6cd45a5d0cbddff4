import { uniq } from 'es-toolkit';
import type { Prisma } from '@/lib/db/generated/client';
import type { Block } from './blocks';
import type { Content } from './derive-content';

/** Plain text has no blocks of its own. An empty list says so, since Prisma's JSON null does not survive bundling. */
export function revisionColumns({ title, text, blocks, textKey, isCut, pageStarts, textlessPages }: Content) {
  return {
    title,
    text,
    textKey,
    isCut,
    pageStarts,
    textlessPages,
    blocks: (blocks ?? []) as Block[] & Prisma.InputJsonArray,
  };
}

/** What an article repeats of its current revision, so that lists need no join. */
export function articleColumns(
  { title, author, excerpt, tier, signals, injectionFlags, linkKeys }: Content,
  originalFlags: string[] = [],
) {
  return {
    title,
    author,
    excerpt,
    tier,
    signals,
    linkKeys,
    injectionFlags: uniq([...originalFlags, ...injectionFlags]),
  };
}
