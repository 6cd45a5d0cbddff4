import type { SignedInReviewer } from '@/lib/auth/viewer';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { editing } from './edit-stories';
import { enterThread, isPublicStory, leaveThread, membersOf } from './move-threads';
import { getStory } from './stories';

/** A reviewer has called them two events, so they do not merge. A members' story settles no public one. */
async function settle(tx: Db, storyIds: string[]): Promise<void> {
  const ofMembers = [];
  for (const id of storyIds) if (!(await isPublicStory(tx, id))) ofMembers.push(id);
  const settled = ofMembers.length > 0 ? ofMembers : storyIds;
  await tx.story.updateMany({ where: { id: { in: settled } }, data: { isSettled: true } });
}

/** The other story enters this one's thread, unless only the other has a thread. Just one story ever moves. */
export function putInThread(
  context: Context,
  _reviewer: SignedInReviewer,
  storyId: string,
  otherId: string,
): Promise<void> {
  return editing(context, async (tx) => {
    const story = await getStory(tx, storyId);
    const other = await getStory(tx, otherId);
    if (story.id === other.id) throw new BroadsheetError('invalid_input', 'That is this story. Choose another.');
    if (story.threadId === other.threadId) return;

    const isAlone = (await membersOf(tx, story.threadId)).length === 1;
    const isOtherAlone = (await membersOf(tx, other.threadId)).length === 1;
    const [moved, staying] = isAlone && !isOtherAlone ? [story, other] : [other, story];
    await enterThread(tx, moved.id, staying.id);
    await settle(tx, [story.id, other.id]);
    context.events.record(tx, [{ kind: 'story_threaded', subjectId: moved.id, otherId: staying.id }]);
  });
}

/** Gives the id of a story that remains in the thread, or its own if it stood alone. */
export function takeOutOfThread(context: Context, _reviewer: SignedInReviewer, storyId: string): Promise<string> {
  return editing(context, async (tx) => {
    const { id, threadId } = await getStory(tx, storyId);
    const remaining = (await membersOf(tx, threadId)).find((member) => member.id !== id);
    if (!remaining) return id;
    await leaveThread(tx, id);
    context.events.record(tx, [{ kind: 'story_changed', subjectId: id }]);
    return remaining.id;
  });
}
