import { firstChange, type DiffPiece } from '@/lib/articles/diff-text';
import { mostVoted } from '@/lib/articles/votes';
import { changeEntries, type ChangeLine, summariseChanges } from '@/lib/capabilities/change-entries';
import { DAY, HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { reportsOfPeriod, type StoryReport } from '@/lib/headlines/load-reports';
import { FRONT_PAGE_HOURS, rankStories } from '@/lib/headlines/rank';
import { describeStories, type Ranked, type Story } from '@/lib/headlines/stories';

/** The front page as it is for everyone. */
export interface Edition {
  at: Date;
  reports: StoryReport[];
  ranked: Ranked[];
  /** The newest approved changes to the table, one line for each model or bulk approval. */
  changes: ChangeLine[];
  /** For each community that counts votes, its best posts. */
  voted: Awaited<ReturnType<typeof mostVoted>>;
  /** Adds the words, reading each story's only once. */
  describe(ranked: readonly Ranked[]): Promise<(Story & { change?: DiffPiece[] })[]>;
}

const CHANGES_READ = 60;
const MODELS_SHOWN = 5;

async function latestChange(db: Db, { lead }: Story): Promise<DiffPiece[] | undefined> {
  if (!lead.watched || !lead.editedAt) return undefined;
  const [after, before] = await db.revision.findMany({
    where: { articleId: lead.id },
    select: { text: true },
    orderBy: { number: 'desc' },
    take: 2,
  });
  return after && before && after.text !== before.text ? firstChange(before.text, after.text) : undefined;
}

export async function editionAt(db: Db, at: Date): Promise<Edition> {
  const reports = await reportsOfPeriod(db, shift(at, -FRONT_PAGE_HOURS * HOUR), at);
  const changes = await changeEntries(db, { limit: CHANGES_READ, from: shift(at, -14 * DAY), to: at, onlyNews: true });
  const described = new Map<string, Story & { change?: DiffPiece[] }>();
  // A story is another one to somebody who has muted one of its sources.
  const keyOf = ({ reports: own }: Ranked): string => own.map(({ id }) => id).join();
  return {
    at,
    reports,
    ranked: rankStories(reports, at.getTime()),
    changes: summariseChanges(changes).slice(0, MODELS_SHOWN),
    voted: await mostVoted(db, shift(at, -FRONT_PAGE_HOURS * HOUR), at),
    async describe(ranked) {
      const missing = new Map(ranked.filter((story) => !described.has(keyOf(story))).map((story) => [story.id, story]));
      for (const story of missing.size > 0 ? await describeStories(db, [...missing.values()]) : [])
        described.set(keyOf(missing.get(story.id) as Ranked), { ...story, change: await latestChange(db, story) });
      return ranked.flatMap((story) => described.get(keyOf(story)) ?? []);
    },
  };
}

export const currentEdition = untilNextEvent((db) => editionAt(db, new Date()));
