'use server';

import { rehearse, trialRequest } from '@/lib/guard/rehearse';
import { action } from '@/lib/web/action';

export const tryText = action('everyone', trialRequest, async ({ input }) => ({
  data: rehearse(input),
  keepPage: true,
}));
