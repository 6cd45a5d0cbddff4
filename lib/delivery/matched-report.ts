import type { ArticleSummary } from '@/lib/articles/article-summary';
import { revisionTexts } from '@/lib/articles/revision-texts';
import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { sql } from '@/lib/db/sql';
import type { Story } from '@/lib/headlines/stories';
import { matchingArticles, type Watch } from '@/lib/reading/matching-articles';
import type { Mutes } from '@/lib/reading/mutes';
import { parseQuery, wantedBy } from '@/lib/search/parse-query';
import { bestSentence, weighedEqually } from '@/lib/text/best-sentence';
import { oneLine, shorten } from '@/lib/text/strings';
import { shareHeld, termsOf } from '@/lib/text/terms';

const LONGEST_SENTENCE = 300;

/** Its opening, unless a later sentence holds more of the words than that and the headline do. */
async function showMatch(db: Db, { title, excerpt, revisionId }: ArticleSummary, words: string): Promise<string> {
  const shareOfOpening = shareHeld(words, `${title} ${excerpt}`);
  const [revision] = words && shareOfOpening < 1 ? await revisionTexts(db, [revisionId]) : [];
  const best = revision && bestSentence(revision.text, weighedEqually(termsOf(words)));
  return best && shareHeld(words, best.text) > shareOfOpening ? shorten(oneLine(best.text), LONGEST_SENTENCE) : excerpt;
}

/** Each story in the words of a report that matches, since its lead need not. */
export async function byMatchingReport(
  db: Db,
  watch: Watch,
  mutes: Mutes,
  stories: Story[],
): Promise<{ story: Story; title: string; summary: string }[]> {
  const among = sql`SELECT unnest(${idsOf(stories.flatMap(({ articles }) => articles))}::text[])`;
  const matching = new Set(await matchingArticles(db, watch, mutes, { among }));
  const words = wantedBy(parseQuery(watch.query))
    .map(({ text }) => text)
    .join(' ');
  const worded = [];
  for (const story of stories) {
    const report = [story.lead, ...story.articles].find(({ id }) => matching.has(id)) ?? story.lead;
    const title = report === story.lead ? story.title : report.title;
    worded.push({ story, title, summary: await showMatch(db, report, words) });
  }
  return worded;
}
