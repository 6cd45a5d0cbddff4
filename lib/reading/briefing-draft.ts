// An author's ticks and comments are filed under the report that they saw, so they follow it through merges and splits.
import { omit } from 'es-toolkit';
import type { BriefingItem } from './briefing-text';

export type ItemEdit = Partial<Pick<BriefingItem, 'ticked' | 'comment'>>;
export type BriefingDraft = Partial<Record<string, ItemEdit>>;

/** After a merge, an item has the comments of both stories. */
export function editOf(draft: BriefingDraft, { keys }: BriefingItem): ItemEdit {
  const edits = keys.flatMap((key) => draft[key] ?? []);
  const ticks = edits.flatMap(({ ticked }) => ticked ?? []);
  const comments = edits.flatMap(({ comment }) => comment || []);
  return {
    ...(ticks.length > 0 && { ticked: ticks.includes(true) }),
    ...(comments.length > 0 && { comment: comments.join('\n') }),
  };
}

export function withEdit(draft: BriefingDraft, item: BriefingItem, edit: ItemEdit): BriefingDraft {
  return { ...omit(draft, item.keys), [item.keys[0]]: { ...editOf(draft, item), ...edit } };
}
