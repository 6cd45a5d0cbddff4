'use server';

import { z } from 'zod';
import { mailLink } from '@/lib/auth/mail-link';
import { createInvitation, createResetLink, revokeInvitation } from '@/lib/auth/one-time-links';
import { domainSchema, setJoiningDomain } from '@/lib/auth/single-sign-on';
import { roleSchema, updateUser } from '@/lib/auth/users';
import { action } from '@/lib/web/action';

export const invite = action('admin', z.object({ email: z.string(), role: roleSchema }), async ({ runtime, input }) => {
  const secret = await createInvitation(runtime, input.email, input.role);
  return { message: await mailLink(runtime, 'invite', input.email, secret), secret };
});

export const resetPassword = action('admin', z.object({ email: z.string() }), async ({ runtime, input }) => {
  const secret = await createResetLink(runtime, input.email);
  return { message: await mailLink(runtime, 'reset', input.email, secret), secret };
});

export const withdrawInvitation = action('admin', z.object({ email: z.string() }), ({ runtime, input }) =>
  revokeInvitation(runtime.db, input.email),
);

export const setDomain = action(
  'admin',
  z.object({ domain: domainSchema, role: roleSchema.optional() }),
  ({ runtime, input }) => setJoiningDomain(runtime.db, input.domain, input.role),
);

export const changePerson = action(
  'admin',
  z.object({ id: z.string(), role: roleSchema.optional(), disabled: z.stringbool().optional() }),
  async ({ runtime, input: { id, ...change } }) => {
    await updateUser(runtime, id, change);
    return { message: 'Saved.' };
  },
);
