'use server';

import { checkDraft } from '@/lib/ask/draft/check-draft';
import { checkRequest } from '@/lib/ask/draft/draft';
import { action } from '@/lib/web/action';

export const checkWithoutScripts = action('reader', checkRequest, async ({ runtime, person, address, input }) => ({
  data: { draft: input.text, ...(await checkDraft(runtime, input, { person, address })) },
}));
