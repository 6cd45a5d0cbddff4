'use server';

import { redirect } from 'next/navigation';
import { z } from 'zod';
import { putInThread, takeOutOfThread } from '@/lib/headlines/edit-threads';
import { queueNotes } from '@/lib/notes/refresh-notes';
import { action } from '@/lib/web/action';
import { idInAddress } from '@/lib/web/href';

export const putIn = action(
  'reviewer',
  z.object({ id: z.string(), other: z.string().trim().max(2000) }),
  async ({ runtime, person, input }) => {
    await putInThread(runtime, person, input.id, idInAddress(input.other) ?? '');
    await queueNotes(runtime);
    return { message: 'They are in one thread.' };
  },
);

export const takeOut = action(
  'reviewer',
  z.object({ id: z.string(), namesThread: z.stringbool().optional() }),
  async ({ runtime, person, input }) => {
    const remaining = await takeOutOfThread(runtime, person, input.id);
    await queueNotes(runtime);
    // The thread had this story's id, so its old address now leads to the story.
    if (input.namesThread) redirect(`/threads/${remaining}`);
  },
);
