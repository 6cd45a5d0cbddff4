import { uniq } from 'es-toolkit';
import { type ArticleSummary, publicFields, selectSummaries } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { DAY, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { sql } from '@/lib/db/sql';
import { entitiesOfStories, type EntityRef, storiesNaming } from '@/lib/entities/entities';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import { rankStories } from '@/lib/headlines/rank';
import { describeStories, headlinesOf, resolveStoryId, type Story } from '@/lib/headlines/stories';
import { type Figure, type KeyFigure, keyFigures } from '@/lib/headlines/story-figures';
import { openingsOf, tellStory, type QuotedSentence } from '@/lib/headlines/tell-story';
import { within } from '@/lib/search/scope';
import { loadTermStats } from '@/lib/search/term-stats';
import { linkKeyOf } from '@/lib/sources/keys';
import { termsOf } from '@/lib/text/terms';
import { type Mutes, rankUnmuted } from './mutes';
import { relatedStories } from './related-stories';
import { type PlaceInThread, placeInThread } from './thread-page';

export interface StoryView {
  story: Story;
  whatHappened: QuotedSentence[];
  /** The lab's own announcement, or the paper. */
  primary: ArticleSummary | null;
  figures: KeyFigure[];
  entities: EntityRef[];
  /** In the order of time. */
  reports: ArticleSummary[];
  discussion: ArticleSummary[];
  roundups: ArticleSummary[];
  earlier: Story[];
  thread: PlaceInThread | null;
  /** Suggestions, from outside its thread. */
  related: Story[];
  /** How many reports the reader's mutes hide. */
  muted: number;
}

const SENTENCES_TOLD = 4;
const ENTITIES_SHOWN = 10;
const OTHERS_SHOWN = 5;
const ROUNDUP_DELAY = 8 * DAY;

/** Those that link to one of its reports, name a model of its headline, or hold that headline's rarest words together. */
async function roundupsOf(db: Db, { id, title, articles }: Story, muted: string[]): Promise<ArticleSummary[]> {
  const start = articles[0]?.rankedAt ?? new Date();
  const ids = articles.map((article) => article.id);
  const keys = (await db.article.findMany({ where: { id: { in: ids } }, select: { urlKey: true } })).map(({ urlKey }) =>
    linkKeyOf(urlKey),
  );
  const rarest = (await loadTermStats(db, uniq(termsOf(title)))).terms.slice(0, 4).map(({ term }) => term);
  return selectSummaries(
    db,
    sql`WHERE a.form = 'roundup' AND a.ranked_at BETWEEN ${shift(start, -DAY)} AND ${shift(start, ROUNDUP_DELAY)}
        AND a.story_id <> ${id} AND a.source_id <> ALL(${muted}::text[])
      AND (a.link_keys && ${keys}::text[]
        OR (${rarest.length > 2} AND EXISTS (SELECT FROM passages p
          WHERE p.article_id = a.id AND ${within({ required: rarest })}))
        OR EXISTS (SELECT FROM mentions theirs JOIN mentions ours USING (entity_id) JOIN entities e ON e.id = entity_id
          WHERE theirs.article_id = a.id AND theirs.in_title AND ours.article_id = ANY(${ids}::text[])
            AND ours.in_title AND e.kind = 'model'))
      ORDER BY a.ranked_at LIMIT ${OTHERS_SHOWN}`,
  );
}

async function earlierStories(db: Db, { id, articles }: Story, [subject]: EntityRef[], mutes: Mutes): Promise<Story[]> {
  const isHeadlined =
    subject &&
    (await db.mention.findFirst({
      where: { entityId: subject.id, inTitle: true, articleId: { in: articles.map((article) => article.id) } },
      select: { key: true },
    }));
  if (!isHeadlined) return [];
  const ids = await storiesNaming(db, subject.id, {
    limit: 4 * OTHERS_SHOWN,
    before: articles[0]?.rankedAt,
    inTitle: true,
  });
  const ranked = await rankUnmuted(
    db,
    await reportsOfStories(
      db,
      ids.filter((other) => other !== id),
    ),
    null,
    mutes,
  );
  return describeStories(
    db,
    ranked.slice(0, OTHERS_SHOWN).sort((a, b) => b.at - a.at),
  );
}

/** All that a story's page shows. A story that has only muted sources is shown whole: the reader asked for it. */
export async function readStory(db: Db, storyId: string, mutes: Mutes): Promise<StoryView> {
  const all = await reportsOfStories(db, [await resolveStoryId(db, storyId)]);
  const unmuted = all.filter(({ sourceId }) => !mutes.sourceIds.includes(sourceId));
  const shown = unmuted.length > 0 ? unmuted : all;
  const [story] = await describeStories(db, rankStories(shown, Date.now()));
  if (!story) throw new BroadsheetError('not_found', 'There is no story with that id.');

  const [openings = []] = await openingsOf(db, [story]);
  const entities = (await entitiesOfStories(db, [story.id], ENTITIES_SHOWN)).get(story.id) ?? [];
  const firstHand = new Set(shown.filter((report) => report.firstHand || report.form === 'paper').map(({ id }) => id));
  const isPost = groupBy(story.articles, ({ community }) => community);
  return {
    story,
    whatHappened: tellStory(openings, Math.min(SENTENCES_TOLD, 2 + openings.length)),
    primary: story.articles.find(({ id }) => firstHand.has(id)) ?? null,
    figures: keyFigures(openings),
    entities,
    reports: isPost.get(false) ?? [],
    discussion: isPost.get(true) ?? [],
    roundups: await roundupsOf(db, story, mutes.sourceIds),
    earlier: await earlierStories(db, story, entities, mutes),
    thread: await placeInThread(db, story, mutes),
    related: await relatedStories(db, story, mutes),
    muted: all.length - shown.length,
  };
}

export async function storyForApi(
  db: Db,
  { story, whatHappened, primary, figures, reports, discussion, roundups, earlier, thread, related }: StoryView,
) {
  const figureOf = ({ written, phrase, publishers, article }: Figure) => ({
    written,
    phrase,
    publishers,
    articleId: article.id,
  });
  const linkTo = ({ id, title }: Story) => ({ id, title });
  return {
    ...(await headlinesOf(db, [story]))[0],
    whatHappened: whatHappened.map(({ text, article }) => ({
      text,
      publisher: bylineOf(article),
      articleId: article.id,
      revisionId: article.revisionId,
    })),
    primarySource: primary && publicFields(primary),
    figures: figures.map((figure) => ({ ...figureOf(figure), differing: figure.differing.map(figureOf) })),
    reports: reports.map(publicFields),
    discussion: discussion.map(publicFields),
    roundups: roundups.map(publicFields),
    earlier: earlier.map(linkTo),
    before: thread?.before ? linkTo(thread.before) : null,
    after: thread?.after ? linkTo(thread.after) : null,
    related: related.map(linkTo),
  };
}
