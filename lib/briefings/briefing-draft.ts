// An author's edits are filed under the report that they saw, so they follow it through merges and splits.
import { isNil, omitBy, uniq } from 'es-toolkit';
import { z } from 'zod';
import { type BriefingItem, type BriefingSection, itemsOf, OPENING } from './briefing-item';

export const LONGEST_EDIT = 20_000;
const STORIES_IN_OPENING = 3;

const itemEdit = z.object({
  ticked: z.boolean().optional(),
  /** Among the items of its section. */
  place: z.int().min(0).max(10_000).optional(),
  comment: z.string().max(LONGEST_EDIT).optional(),
  summary: z.string().max(LONGEST_EDIT).optional(),
  /** What the paragraph rested on when they reworded it. */
  revisionIds: z.array(z.string().max(64)).max(5000).optional(),
});
export const briefingDraft = z.record(z.string().max(64), itemEdit);

export type ItemEdit = z.infer<typeof itemEdit>;
export type BriefingDraft = z.infer<typeof briefingDraft>;

/** After a merge, an item has the comments of both stories. */
export function editOf(draft: BriefingDraft, { keys }: BriefingItem): ItemEdit {
  const edits = keys.flatMap((key) => draft[key] ?? []);
  const ticks = edits.flatMap(({ ticked }) => ticked ?? []);
  const reworded = edits.find(({ summary }) => summary !== undefined);
  const edit = {
    ticked: ticks.length > 0 ? ticks.includes(true) : undefined,
    place: edits.find(({ place }) => place !== undefined)?.place,
    comment: edits.flatMap(({ comment }) => comment || []).join('\n') || undefined,
    summary: reworded?.summary,
    revisionIds: reworded?.revisionIds,
  };
  return omitBy(edit, isNil);
}

/** The entries of a draft that an edit changes. An empty one is no longer wanted. */
export function changesFor(draft: BriefingDraft, item: BriefingItem, edit: ItemEdit): BriefingDraft {
  const emptied = item.keys.filter((key) => key in draft).map((key) => [key, {}]);
  const resting = edit.summary === undefined ? {} : { revisionIds: item.revisionIds };
  return { ...Object.fromEntries(emptied), [item.keys[0]]: { ...editOf(draft, item), ...edit, ...resting } };
}

function edited(draft: BriefingDraft, item: BriefingItem): BriefingItem {
  const { ticked = item.ticked, comment, summary, revisionIds = [] } = editOf(draft, item);
  const reworded = summary !== undefined && {
    summary,
    wordedBy: 'author' as const,
    revisionIds: uniq([...item.revisionIds, ...revisionIds]),
  };
  return { ...item, ticked, comment, ...reworded };
}

/** The biggest ticked stories, a sentence each. `ranking` is their ids, best first. */
function openingOf(sections: BriefingSection[], ranking: string[]): BriefingItem {
  const ticked = itemsOf(sections).filter((item) => item.ticked && ranking.includes(item.id));
  const biggest = ranking
    .flatMap((wanted) => ticked.find(({ id }) => id === wanted) ?? [])
    .slice(0, STORIES_IN_OPENING);
  return {
    id: OPENING,
    keys: [OPENING],
    title: '',
    summary: biggest.map(({ line }) => line).join(' '),
    wordedBy: biggest.some(({ isLineWritten }) => isLineWritten) ? 'model' : 'desk',
    path: '/',
    links: [],
    revisionIds: biggest.flatMap(({ revisionIds }) => revisionIds),
    isForMembers: biggest.some(({ isForMembers }) => isForMembers),
    ticked: ticked.length > STORIES_IN_OPENING,
  };
}

/** What the desk offers, as its author has changed it, under its opening. */
export function withEdits(offered: BriefingSection[], ranking: string[], draft: BriefingDraft): BriefingSection[] {
  const sections = offered.map(({ title, items }) => {
    const placeOf = (item: BriefingItem): number => editOf(draft, item).place ?? items.indexOf(item);
    return { title, items: items.toSorted((a, b) => placeOf(a) - placeOf(b)).map((item) => edited(draft, item)) };
  });
  return sections.length > 0 ? [{ title: '', items: [edited(draft, openingOf(sections, ranking))] }, ...sections] : [];
}
