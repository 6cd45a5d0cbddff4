'use server';

import { z } from 'zod';
import { timeZoneName } from '@/lib/core/period-query';
import { dropSearch, followRequest, followSearch, markSearchSeen } from '@/lib/reading/followed-searches';
import { markStories } from '@/lib/reading/marks';
import { setMutedWords, setSourceMuted } from '@/lib/reading/mutes';
import { setTimeZone } from '@/lib/reading/time-zone';
import { plural } from '@/lib/text/strings';
import { action } from '@/lib/web/action';

const one = z.object({ id: z.string() });
const yesOrNo = z.stringbool().optional();

export const mark = action(
  'reader',
  z.object({ ids: z.array(z.string()).max(200), read: yesOrNo, saved: yesOrNo, keepPage: yesOrNo }),
  async ({ runtime, person, input }) => {
    await markStories(runtime.db, person.id, input.ids, input);
    return { keepPage: input.keepPage };
  },
);

export const follow = action('reader', followRequest, async ({ runtime, person, input }) => {
  await followSearch(runtime.db, person.id, input);
  return { message: 'Followed. New matches will show on your front page.' };
});

export const unfollow = action('reader', one, ({ runtime, person, input }) =>
  dropSearch(runtime.db, person.id, input.id),
);

export const seeMatches = action(
  'reader',
  one.extend({ shown: z.coerce.number().int().min(0) }),
  ({ runtime, person, input }) => markSearchSeen(runtime.db, person.id, input.id, input.shown),
);

export const muteWords = action('reader', z.object({ words: z.string() }), async ({ runtime, person, input }) => ({
  message: `${plural((await setMutedWords(runtime.db, person.id, input.words)).length, 'word or phrase', 'words or phrases')} muted.`,
}));

export const muteSource = action('reader', one.extend({ muted: z.stringbool() }), ({ runtime, person, input }) =>
  setSourceMuted(runtime.db, person.id, input.id, input.muted),
);

export const setZone = action('reader', z.object({ timeZone: timeZoneName }), ({ runtime, person, input }) =>
  setTimeZone(runtime.db, person.id, input.timeZone),
);
