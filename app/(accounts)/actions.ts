'use server';

import { z } from 'zod';
import { redeemLink } from '@/lib/auth/one-time-links';
import { requestReset } from '@/lib/auth/request-reset';
import { endSession } from '@/lib/auth/sessions';
import { createToken, revokeToken } from '@/lib/auth/tokens';
import { changePassword, displayNameSchema, updateUser } from '@/lib/auth/users';
import { unscopedRuntime } from '@/lib/runtime/runtime';
import { action } from '@/lib/web/action';

const linkForm = z.object({
  secret: z.string(),
  email: z.string().optional(),
  name: z.string().optional(),
  password: z.string(),
});

export const redeem = action('everyone', linkForm, async ({ input: { secret, ...form } }) => ({
  data: await redeemLink(unscopedRuntime(), secret, form),
  keepPage: true,
}));

export const changeOwnPassword = action(
  'reader',
  z.object({ current: z.string(), next: z.string() }),
  async ({ runtime, person, input }) => {
    await changePassword(runtime.db, person.id, input);
    return {
      message: 'Your password is changed, and every session has ended. Sign in again with the new one.',
      keepPage: true,
    };
  },
);

export const changeOwnName = action(
  'reader',
  z.object({ name: displayNameSchema }),
  async ({ runtime, person, input }) => {
    await updateUser(runtime, person.id, input);
    return { message: 'Saved.' };
  },
);

export const makeToken = action(
  'reader',
  z.object({ name: z.string().trim().min(1, 'Say what the token is for.').max(80) }),
  async ({ runtime, person, input }) => ({
    message: 'Copy it now. It is not shown again.',
    secret: await createToken(runtime.db, person.id, input.name),
  }),
);

export const dropToken = action('reader', z.object({ id: z.string() }), ({ runtime, person, input }) =>
  revokeToken(runtime.db, person.id, input.id),
);

export const dropSession = action('reader', z.object({ id: z.string().min(1) }), ({ runtime, person, input }) =>
  endSession(runtime.db, { userId: person.id, sessionId: input.id }),
);

export const askForReset = action('everyone', z.object({ email: z.string() }), async ({ address, input }) => {
  await requestReset(unscopedRuntime(), input.email, address);
  return { message: 'If that address has an account with a password, a link is on its way. It works for an hour.' };
});
