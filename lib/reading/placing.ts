import { z } from 'zod';
import { timeParameter } from '@/lib/core/period-query';
import type { Db } from '@/lib/db/client';
import { whyInSection } from '@/lib/headlines/read-reports';
import { type Story, storyAt } from '@/lib/headlines/stories';
import type { Mutes } from './mutes';

export const placingQuery = z.object({ at: timeParameter('end').optional() });

/** Why a story stands where it does. */
export interface Placing {
  story: Story;
  sectionReason: string;
  /** The time of a past front page. */
  at?: Date;
}

/** Its placing at a past time. With no such time, or one before its first report, its placing now. */
export async function placingAt(db: Db, now: Placing, at: Date | undefined, mutes: Mutes): Promise<Placing> {
  const story = at && at < new Date() ? await storyAt(db, now.story.id, at, mutes.sourceIds) : null;
  if (!story) return { story: now.story, sectionReason: now.sectionReason };
  return { story, at, sectionReason: await whyInSection(db, story) };
}
