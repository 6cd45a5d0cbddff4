import { groupBy } from '@/lib/core/collections';
import type { RankedReport, RankedStory } from './rank';

/** However many publishers there are, each keeps this many of the stories that only it has. */
const LEAST_KEPT = 3;

/** A publisher is busy if its own stories would take more than this of a page. */
const BUSY_SHARE = 1 / 3;

export interface FoldedStories<Story> {
  kept: Story[];
  /** By publisher, best first. */
  folded: Map<string, Story[]>;
}

/**
 * Keeps a busy publisher from filling the page: past its share, the stories that nobody else covers are set aside.
 * It changes no score and no order, and does nothing while everything fits on one page.
 */
export function foldStories<Story extends RankedStory<RankedReport>>(
  ranked: readonly Story[],
  pageSize: number,
): FoldedStories<Story> {
  const alone = groupBy(
    ranked.filter(({ reports, lead }) => reports.every(({ publisherId }) => publisherId === lead.publisherId)),
    ({ lead }) => lead.publisherId,
  );
  const share = ranked.length > pageSize ? Math.max(LEAST_KEPT, Math.ceil(pageSize / alone.size)) : Infinity;
  const folded = new Map(
    [...alone]
      .filter(([, stories]) => stories.length > Math.max(share + 1, pageSize * BUSY_SHARE))
      .map(([id, stories]) => [id, stories.slice(share)]),
  );
  const aside = new Set([...folded.values()].flat());
  return { kept: ranked.filter((story) => !aside.has(story)), folded };
}
