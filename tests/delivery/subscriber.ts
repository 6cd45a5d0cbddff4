import { afterAll, beforeAll, beforeEach } from 'vitest';
import { newId } from '@/lib/core/ids';
import { dispatch } from '@/lib/delivery/dispatch';
import { sendWaiting } from '@/lib/delivery/send';
import { subscriptionRequest } from '@/lib/delivery/subscription-schema';
import { subscribe } from '@/lib/delivery/subscriptions';
import { signedIn } from '../support/desk';
import { startReceiver } from './receivers';

/** A new reader for each test, and the receiver of their signed webhooks. */
export function useSubscriber(desk) {
  const subscriber = {
    add(request, options = {}) {
      const defaults = { kind: 'alert', channel: 'webhook', url: subscriber.receiver.url };
      return subscribe(desk, subscriber.person, subscriptionRequest.parse({ ...defaults, ...request }), options);
    },
    /** Gives the items of what the receiver took in this round. */
    async deliver({ id }, now) {
      const { posts } = subscriber.receiver;
      const earlier = posts.length;
      await dispatch(desk, now);
      await sendWaiting(desk, id).catch((error) => {
        if (!error.retryAt) throw error;
      });
      const taken = posts.slice(earlier).filter(({ status }) => status === 200);
      return taken.flatMap(({ body }) => JSON.parse(body).data.sections).flatMap(({ items }) => items);
    },
  };
  beforeAll(async () => {
    subscriber.receiver = await startReceiver();
  });
  afterAll(() => subscriber.receiver.close());
  beforeEach(async () => {
    await desk.db.subscription.deleteMany();
    subscriber.person = await signedIn(desk, 'reader', newId());
    Object.assign(subscriber.receiver, { status: 200, refusedWord: null, posts: [] });
  });
  return subscriber;
}

/** The last word of each title, which is the subject of an article that `lone` made. */
export const subjectsOf = (items) => items.map(({ title }) => title.split(' ').at(-1)).sort();
