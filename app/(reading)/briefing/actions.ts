'use server';

import { z } from 'zod';
import { briefingDraft } from '@/lib/briefings/briefing-draft';
import { saveDraft } from '@/lib/briefings/kept-drafts';
import { briefingPeriod, briefingQuery } from '@/lib/briefings/make-briefing';
import { briefingPath, shareBriefing, withdrawBriefing } from '@/lib/briefings/shared-briefings';
import { jsonOf } from '@/lib/core/parse-input';
import { siteUrl } from '@/lib/core/settings';
import { receiversRequest, sendBriefing } from '@/lib/delivery/send-briefing';
import { plural } from '@/lib/text/strings';
import { action } from '@/lib/web/action';

export const saveEdits = action(
  'reader',
  z.object({ changes: jsonOf(briefingDraft) }),
  async ({ runtime, person, input }) => {
    await saveDraft(runtime, person.id, input.changes);
    return { keepPage: true };
  },
);

export const share = action('reader', briefingQuery, async ({ runtime, person, input }) => {
  const briefing = await shareBriefing(runtime, person.id, await briefingPeriod(runtime.db, person.id, input));
  const isOpen = briefing.isPublic && !runtime.settings.BROADSHEET_PRIVATE;
  return {
    message: isOpen ? 'Anyone with this link can read it.' : 'This link needs a sign-in.',
    secret: siteUrl(runtime.settings) + briefingPath(briefing),
  };
});

export const send = action(
  'reader',
  briefingQuery.extend(receiversRequest.shape),
  async ({ runtime, person, input }) => {
    const period = await briefingPeriod(runtime.db, person.id, input);
    return { message: `Sent to ${plural(await sendBriefing(runtime, person, period, input), 'receiver')}.` };
  },
);

export const withdraw = action('reader', z.object({ id: z.string() }), ({ runtime, person, input }) =>
  withdrawBriefing(runtime.db, person.id, input.id),
);
