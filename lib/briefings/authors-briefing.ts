import { storedRevisions } from '@/lib/articles/revision-texts';
import { pathsWithMembersValues } from '@/lib/capabilities/change-entries';
import type { Context } from '@/lib/context/context';
import { siteUrl } from '@/lib/core/settings';
import { headlinesOf } from '@/lib/headlines/stories';
import { type BriefingDraft, withEdits } from './briefing-draft';
import { type BriefingSection, itemsOf } from './briefing-item';
import { briefingAsMarkdown } from './briefing-text';
import { loadDraft } from './kept-drafts';
import { type Briefing, type BriefingPeriod, loadBriefing } from './make-briefing';

export interface AuthorsBriefing extends Briefing {
  draft: BriefingDraft;
  /** `sections` with the draft laid over them. */
  edited: BriefingSection[];
}

/** Asks the visitors' own view what it lacks. */
async function markedForMembers({ db, visitorsDb }: Context, sections: BriefingSection[]): Promise<BriefingSection[]> {
  const all = itemsOf(sections).flatMap(({ revisionIds }) => revisionIds);
  const open = await storedRevisions(visitorsDb, all);
  const closedPaths = await pathsWithMembersValues(db);
  return sections.map(({ title, items }) => ({
    title,
    items: items.map((item) => ({
      ...item,
      isForMembers: item.revisionIds.some((id) => !open.has(id)) || closedPaths.includes(item.path),
    })),
  }));
}

export async function authorsBriefing(
  context: Context,
  userId: string,
  period: BriefingPeriod,
): Promise<AuthorsBriefing> {
  const briefing = await loadBriefing(context.db, userId, period);
  const sections = await markedForMembers(context, briefing.sections);
  const draft = await loadDraft(context.db, userId, sections, period.from);
  return { ...briefing, sections, draft, edited: withEdits(sections, briefing.ranking, draft) };
}

export async function briefingForApi({ db, settings }: Context, { heading, edited, stories }: AuthorsBriefing) {
  const headlines = await headlinesOf(db, stories);
  return {
    stories: headlines.map((headline, index) => ({ ...headline, summary: stories[index]?.summary })),
    markdown: briefingAsMarkdown(heading, edited, siteUrl(settings)),
  };
}
