'use server';

import { redirect } from 'next/navigation';
import { z } from 'zod';
import { CATEGORIES, type Category } from '@/lib/entities/categories';
import { addName, categoriseName, hideName } from '@/lib/entities/edit-names';
import { MAX_NAME } from '@/lib/text/names/written-names';
import { action } from '@/lib/web/action';
import { entityHref } from '@/lib/web/href';

const category = z.preprocess((given) => given || undefined, z.enum(Object.keys(CATEGORIES) as [Category]).optional());

export const add = action(
  'reviewer',
  z.object({ name: z.string('Give the name.').trim().max(MAX_NAME), category }),
  async ({ runtime, person, input }) => redirect(entityHref(await addName(runtime, person, input))),
);

export const categorise = action(
  'reviewer',
  z.object({ id: z.string(), category }),
  async ({ runtime, person, input }) => {
    await categoriseName(runtime, person, input);
    return { message: 'Saved.' };
  },
);

export const hide = action('reviewer', z.object({ id: z.string() }), async ({ runtime, person, input }) => {
  await hideName(runtime, person, input.id);
  redirect('/names');
});
