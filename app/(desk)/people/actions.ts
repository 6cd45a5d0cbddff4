'use server';

import { z } from 'zod';
import { createInvitation, createResetLink, LINK_DAYS } from '@/lib/auth/one-time-links';
import { roleSchema, updateUser } from '@/lib/auth/users';
import { action } from '@/lib/web/action';

const sendIt = `Send them this link. It works once, within ${LINK_DAYS} days.`;

export const invite = action(
  'admin',
  z.object({ email: z.string(), role: roleSchema }),
  async ({ runtime, input }) => ({ message: sendIt, secret: await createInvitation(runtime, input.email, input.role) }),
);

export const resetPassword = action('admin', z.object({ email: z.string() }), async ({ runtime, input }) => ({
  message: sendIt,
  secret: await createResetLink(runtime, input.email),
}));

export const changePerson = action(
  'admin',
  z.object({ id: z.string(), role: roleSchema.optional(), disabled: z.stringbool().optional() }),
  async ({ runtime, input: { id, ...change } }) => {
    await updateUser(runtime, id, change);
    return { message: 'Saved.' };
  },
);
