import { NAMED_PUBLISHER_ID } from '@/lib/articles/named-publisher';
import type { Db } from '@/lib/db/client';
import { select, sql, type Sql } from '@/lib/db/sql';
import type { Form } from './classify';
import type { HeadlinedReport } from './lead-report';
import type { RankedReport } from './rank';
import type { NewsSection, SectionChances } from './sections';
import type { SectionedReport } from './story-section';

export interface StoryReport extends RankedReport, HeadlinedReport, SectionedReport {
  sourceId: string;
  topic: string | null;
  /** Its publisher is a lab that a catalogue or a person has named. */
  firstHand: boolean;
  form: Form;
  threadId: string | null;
}

type Packed = [
  id: string,
  storyId: string,
  sourceId: string,
  at: number,
  copyOf: string | null,
  chosenSection: NewsSection | null,
  sectionChances: SectionChances,
  headlineTerms: string,
  form: Form,
  threadId: string | null,
  namedPublisherId: string | null,
];
type OfSource = Pick<StoryReport, 'publisherId' | 'weight' | 'topic' | 'community' | 'firstHand'>;

/** What a lab's own source weighs unless an admin has said otherwise, so that its announcement need not wait for the press. */
export const LAB_WEIGHT = 2;

/** A busy few days hold thousands of reports, and one JSON value crosses from the database far quicker than as many rows. */
async function loadReports(db: Db, where: Sql): Promise<StoryReport[]> {
  const [row] = await select<{ reports: string | null; sources: string | null }>(
    db,
    sql`WITH found AS (SELECT id, story_id, source_id, ranked_at, copy_of, form, author, linked_domain,
          coalesce(section_chances, jsonb_build_object(section, 1)) AS chances, story_features->>'title' AS headline
        FROM articles WHERE ${where})
      SELECT (SELECT json_agg(json_build_array(a.id, story_id, source_id, date_part('epoch', ranked_at) * 1000, copy_of,
          story.section, chances, coalesce(headline, ''), form, story.thread_id, ${NAMED_PUBLISHER_ID}))
          FROM found a JOIN stories story ON story.id = story_id JOIN sources s ON s.id = source_id)::text AS reports,
        (SELECT json_object_agg(s.id, json_build_object('publisherId', publisher_id, 'weight', weight, 'topic', topic,
          'community', kind = 'community',
            'firstHand', kind = 'publication' AND format <> 'import' AND EXISTS (SELECT FROM entity_aliases
              WHERE key = '@' || regexp_replace(p.key, '\\.(com|ai|org)$', '') AND origin IN ('catalogue', 'person'))))
          FROM sources s JOIN publishers p ON p.id = publisher_id WHERE s.id IN (SELECT source_id
            FROM found))::text AS sources`,
  );
  const sources: Record<string, OfSource> = JSON.parse(row?.sources ?? '{}');
  const reports: Packed[] = JSON.parse(row?.reports ?? '[]');
  return reports.map(
    ([
      id,
      storyId,
      sourceId,
      at,
      copyOf,
      chosenSection,
      sectionChances,
      headlineTerms,
      form,
      threadId,
      namedPublisherId,
    ]) => {
      const { publisherId, weight, topic, community, firstHand } = sources[sourceId] as OfSource;
      return {
        id,
        storyId,
        sourceId,
        at: Math.round(at),
        copyOf,
        chosenSection,
        sectionChances,
        headlineTerms,
        form,
        threadId,
        publisherId: namedPublisherId ?? publisherId,
        topic,
        community,
        firstHand,
        weight: firstHand && weight === 1 ? LAB_WEIGHT : weight,
      };
    },
  );
}

/** Every report up to `to` of the stories that had one in the period. */
export function reportsOfPeriod(db: Db, from: Date, to: Date): Promise<StoryReport[]> {
  return loadReports(
    db,
    sql`ranked_at <= ${to} AND story_id = ANY(ARRAY(SELECT story_id FROM articles
        WHERE ranked_at > ${from} AND ranked_at <= ${to}
      AND (on_ai OR source_id NOT IN (SELECT id FROM sources WHERE ai_only))))`,
  );
}

export function reportsOfStories(db: Db, storyIds: string[]): Promise<StoryReport[]> {
  return loadReports(db, sql`story_id = ANY(${storyIds}::text[])`);
}
