'use server';
import { z } from 'zod';
import { previewAlert } from '@/lib/delivery/preview-alert';
import { confirmDelivery } from '@/lib/delivery/send';
import { subscriptionRequest } from '@/lib/delivery/subscription-schema';
import { sendNow, subscribe } from '@/lib/delivery/subscriptions';
import { unsubscribe, unsubscribeByLink } from '@/lib/delivery/unsubscribe';
import { unscopedRuntime } from '@/lib/runtime/runtime';
import { action } from '@/lib/web/action';

const one = z.object({ id: z.string() });

export const addSubscription = action('reader', subscriptionRequest, async ({ runtime, person, input }) => {
  const { secret } = await subscribe(runtime, person, input, { once: true });
  return {
    message: secret ? 'Subscribed. Copy its signing secret now. It is not shown again.' : 'Subscribed.',
    secret,
  };
});

export const endSubscription = action('reader', one, ({ runtime, person, input }) =>
  unsubscribe(runtime, { id: input.id, userId: person.id }),
);

export const sendAtOnce = action('reader', one, async ({ runtime, person, input }) => {
  const { messageId } = await sendNow(runtime, person, input.id);
  await confirmDelivery(runtime, input.id, messageId);
  return { message: 'The receiver took it.' };
});

export const leave = action('everyone', z.object({ secret: z.string() }), ({ input }) =>
  unsubscribeByLink(unscopedRuntime(), input.secret),
);

export const previewSearch = action(
  'reader',
  subscriptionRequest.pick({ query: true, source: true }),
  async ({ runtime, person, input }) => ({
    data: await previewAlert(runtime.db, person.id, input.query, input.source),
    keepPage: true,
  }),
);
