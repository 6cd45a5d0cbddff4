'use server';

import { redirect } from 'next/navigation';
import { z } from 'zod';
import { proposeByHand, withdrawFact } from '@/lib/capabilities/decide';
import {
  claimForm,
  decideEach,
  decisionForm,
  modelName,
  quoteField,
  reasonCode,
} from '@/lib/capabilities/decision-forms';
import { renameModel } from '@/lib/capabilities/models';
import { action } from '@/lib/web/action';

export const decide = action('reviewer', decisionForm, async ({ runtime, person, input }) => ({
  data: await decideEach(runtime, person, input),
  keepPage: true,
}));

export const withdraw = action(
  'reviewer',
  z.object({ id: z.string(), reason: reasonCode }),
  ({ runtime, person, input }) => withdrawFact(runtime, person, input.id, input.reason),
);

export const propose = action(
  'reviewer',
  claimForm.extend({ revisionId: z.string(), quote: quoteField }),
  async ({ runtime, person, input }) => {
    const { modelId, status } = await proposeByHand(runtime, person, input.revisionId, input);
    redirect(status === 'approved' ? `/capabilities/${modelId}` : `/review?model=${modelId}`);
  },
);

export const rename = action(
  'reviewer',
  z.object({ id: z.string(), name: modelName, mayMerge: z.stringbool().optional() }),
  async ({ runtime, person, input }) => {
    redirect(`/capabilities/${await renameModel(runtime, person, input)}`);
  },
);
