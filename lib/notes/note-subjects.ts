// Which stories and threads get a summary, and which of their reports the model reads.
import { uniq, uniqBy } from 'es-toolkit';
import { type ArticleSummary, isFlagged } from '@/lib/articles/article-summary';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { type Audience, AUDIENCES } from '@/lib/db/visitors/audience';
import { newsFirst, onlyNews } from '@/lib/headlines/shelves';
import { describeStories, firstReports, rankedAt, type Story } from '@/lib/headlines/stories';
import { landmarksOf, latestThreads, storiesOfThread } from '@/lib/headlines/threads';
import { topStoriesOf } from '@/lib/headlines/top-stories';
import type { NoteKey } from './kept-notes';

export const NOTED_STORIES = 30;
const NOTED_OF_WEEK = 10;
const NOTED_THREADS = 20;
const REPORTS_READ = 4;
const STORIES_READ = 6;

export interface NoteSubject {
  key: NoteKey;
  reports: ArticleSummary[];
}

/** A flagged report or a community post that joins a story does not get to speak for it. */
function reportsToRead(story: Story): ArticleSummary[] {
  return firstReports(story)
    .filter((report) => report.id === story.lead.id || !(report.community || isFlagged(report)))
    .slice(0, REPORTS_READ);
}

/** The news of a watched page is its change, which its opening does not tell. */
const isToldByOpening = ({ lead }: Story): boolean => !lead.watched;

/** The front page's news, then the week's biggest for the briefing, and guides and opinion last. */
async function storiesWanted(db: Db, isPublic: boolean): Promise<NoteSubject[]> {
  const ranked = await rankedAt(db, new Date());
  const today = await describeStories(db, newsFirst(ranked).slice(0, NOTED_STORIES));
  const newsCount = onlyNews(ranked).length;
  const week = await topStoriesOf(db, {}, NOTED_OF_WEEK);
  return uniqBy([...today.slice(0, newsCount), ...week, ...today], ({ id }) => id)
    .filter(isToldByOpening)
    .map((story) => ({ key: { storyId: story.id, isPublic, ofThread: false }, reports: reportsToRead(story) }));
}

async function followedThreads(db: Db): Promise<string[]> {
  const follows = await db.followedSearch.findMany({ where: { threadId: { not: '' } }, select: { threadId: true } });
  return follows.map(({ threadId }) => threadId);
}

/** Those that members follow, and those last reported on. A flagged story does not get to speak for the others. */
async function threadsWanted(db: Db, isPublic: boolean): Promise<NoteSubject[]> {
  const followed = isPublic ? [] : await followedThreads(db);
  const subjects = [];
  for (const threadId of uniq([...followed, ...(await latestThreads(db, NOTED_THREADS))])) {
    const stories = await describeStories(db, await storiesOfThread(db, threadId));
    const leads = stories.filter(isToldByOpening).map(({ lead }) => lead);
    const sound = leads.filter((lead) => !isFlagged(lead));
    const [first] = stories;
    if (first && sound.length > 1)
      subjects.push({
        key: { storyId: first.id, isPublic, ofThread: true },
        reports: landmarksOf(sound, STORIES_READ),
      });
  }
  return subjects;
}

/** Visitors' and members' in turns, so that both get their best first. Where both see the same reports, one note serves. */
export async function subjectsToNote({ db, visitorsDb, settings }: Context): Promise<NoteSubject[]> {
  const audiences: readonly Audience[] = settings.BROADSHEET_PRIVATE ? ['members'] : AUDIENCES;
  const subjects = [];
  for (const find of [storiesWanted, threadsWanted]) {
    const wanted = [];
    for (const audience of audiences) {
      const own = await (audience === 'visitors' ? find(visitorsDb, true) : find(db, false));
      wanted.push(...own.map((subject, place) => ({ subject, place })));
    }
    subjects.push(...wanted.sort((a, b) => a.place - b.place).map(({ subject }) => subject));
  }
  return subjects;
}
