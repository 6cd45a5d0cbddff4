import type { RevisionOrigin, Visibility } from '@/lib/db/generated/client';

/** An imported article that already has the address. */
export interface Namesake {
  visibility: Visibility;
  /** How its present text came. */
  origin: RevisionOrigin;
}

export interface Placement<T> {
  visibility: Visibility;
  /** The article that it revises. Null if it is a new one. */
  revises: T | null;
  /** The public articles that are to be closed first. */
  closes: T[];
}

/**
 * Where an import goes, among the `namesakes`, newest first. No import opens an article, since its earlier revisions
 * and the answers that quote them would open with it. So a public import over a members' one is an article of its own.
 */
export function placeImport<T extends Namesake>(
  { visibility: asked, origin }: { visibility?: Visibility; origin: RevisionOrigin },
  namesakes: readonly T[],
): Placement<T> {
  const open = namesakes.filter(({ visibility }) => visibility === 'public');
  if (asked === 'members') return { visibility: 'members', revises: namesakes[0] ?? null, closes: open };
  if (asked === 'public') return { visibility: 'public', revises: open[0] ?? null, closes: [] };

  const closed = namesakes.find(({ visibility }) => visibility === 'members');
  // That a page was public says nothing of a text that is pasted in its place.
  if (!closed && open[0]?.origin === origin) return { visibility: 'public', revises: open[0], closes: [] };
  return { visibility: 'members', revises: closed ?? null, closes: [] };
}
