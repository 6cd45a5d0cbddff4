'use server';

import { redirect } from 'next/navigation';
import { z } from 'zod';
import { mergeStories, setSection, splitStory } from '@/lib/headlines/edit-stories';
import { SECTION_NAMES } from '@/lib/headlines/sections';
import { queueNotes } from '@/lib/notes/refresh-notes';
import { action } from '@/lib/web/action';
import { idInAddress } from '@/lib/web/href';

export const merge = action(
  'reviewer',
  z.object({ id: z.string(), into: z.string().optional(), address: z.string().trim() }),
  async ({ runtime, person, input }) => {
    const into = idInAddress(input.address) ?? input.into ?? '';
    const id = await mergeStories(runtime, person, input.id, into);
    await queueNotes(runtime);
    redirect(`/stories/${id}`);
  },
);

export const split = action(
  'reviewer',
  z.object({ id: z.string(), articleIds: z.array(z.string()).default([]) }),
  async ({ runtime, person, input }) => {
    const id = await splitStory(runtime, person, input.id, input.articleIds);
    await queueNotes(runtime);
    redirect(`/stories/${id}`);
  },
);

export const moveToSection = action(
  'reviewer',
  z.object({ id: z.string(), section: z.enum(SECTION_NAMES) }),
  async ({ runtime, person, input }) => {
    await setSection(runtime, person, input.id, input.section);
    redirect(`/stories/${input.id}`);
  },
);
