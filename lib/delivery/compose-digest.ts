import { changeEntries, type ChangeEntry } from '@/lib/capabilities/change-entries';
import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import type { Subscription } from '@/lib/db/generated/client';
import { select, sql } from '@/lib/db/sql';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import type { Story } from '@/lib/headlines/stories';
import { lineOf, LINES_OF_THE_DAY } from '@/lib/reading/story-in-brief';
import { WRITTEN_BY_MODEL } from '@/lib/briefings/briefing-item';
import { makeBriefing } from '@/lib/briefings/make-briefing';
import { timeZoneOf } from '@/lib/reading/time-zone';
import { articlesThatArrived, eventsOf } from './articles-that-arrived';
import { sectionsOfLetter } from './briefing-letter';
import { type DigestSpan, nextDigestSpan } from './digest-span';
import type { Letter } from './letter';
import { ownSubscription } from './subscriptions';

const NOTHING_NEW = { title: 'Nothing new', summary: 'Nothing arrived in this time.', credit: '', path: '/' };

async function changesDecided(db: Db, span: DigestSpan): Promise<ChangeEntry[]> {
  const decisions = await select<{ id: string }>(
    db,
    sql`SELECT other_id AS id FROM ${eventsOf(span)} e WHERE kind = 'fact_decided'`,
  );
  return changeEntries(db, { ids: idsOf(decisions), limit: decisions.length });
}

/** A digest with no more stories than that is brief already. */
function fiveLines(stories: Story[], every: string | null): Letter['sections'] {
  const items = stories.slice(0, LINES_OF_THE_DAY).map((story) => {
    const { line, isLineWritten } = lineOf(story);
    return { title: line, summary: '', credit: isLineWritten ? WRITTEN_BY_MODEL : '', path: `/stories/${story.id}` };
  });
  return stories.length > LINES_OF_THE_DAY
    ? [{ title: `${every === 'week' ? 'The week' : 'Today'} in five lines`, items }]
    : [];
}

export async function composeDigest(
  db: Db,
  { userId, timeZone, every }: Pick<Subscription, 'userId' | 'timeZone' | 'every'>,
  span: DigestSpan,
): Promise<Letter> {
  const period = { from: span.periodFrom, to: span.periodTo, zone: timeZone };
  const arrived = await articlesThatArrived(db, userId, span);
  const reports = await reportsOfStories(db, [...new Set(arrived.map(({ storyId }) => storyId))]);
  const changes = await changesDecided(db, span);
  const { heading, sections, stories } = await makeBriefing(db, userId, period, { reports, changes });
  const chosen = [...fiveLines(stories, every), ...sectionsOfLetter(sections)];
  return { subject: heading, sections: chosen.length > 0 ? chosen : [{ title: '', items: [NOTHING_NEW] }] };
}

/** What one of the person's digests would say if it were sent now or, with no id, what a new one would. */
export async function previewDigest(
  db: Db,
  userId: string,
  { id, every }: { id?: string; every?: string },
): Promise<Letter> {
  const now = new Date();
  const timeZone = await timeZoneOf(db, userId);
  const unsaved = { userId, every: every ?? 'day', timeZone, createdAt: now, coveredUntil: null, cursor: 0 };
  const digest = id ? await ownSubscription(db, userId, id) : unsaved;
  return composeDigest(db, digest, await nextDigestSpan(db, digest, now));
}
