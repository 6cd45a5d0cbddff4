'use server';

import { redirect } from 'next/navigation';
import { z } from 'zod';
import { proposeByHand, withdrawFact } from '@/lib/capabilities/decide';
import { approveBatch, batchQuery, undoBatch } from '@/lib/capabilities/decide-in-bulk';
import {
  claimForm,
  decideEach,
  decisionForm,
  modelName,
  quoteField,
  reasonCode,
} from '@/lib/capabilities/decision-forms';
import { renameEntity, splitEntity } from '@/lib/capabilities/edit-entities';
import { dismissProposals, MAX_RECHECKED } from '@/lib/capabilities/stale-proposals';
import { action } from '@/lib/web/action';
import { entityHref } from '@/lib/web/href';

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
  z.object({
    id: z.string(),
    name: modelName,
    mayMerge: z.stringbool().optional(),
    despiteConflicts: z.stringbool().optional(),
  }),
  async ({ runtime, person, input }) => redirect(entityHref(await renameEntity(runtime, person, input))),
);

export const splitOff = action(
  'reviewer',
  z.object({ id: z.string(), alias: z.string() }),
  async ({ runtime, person, input }) => redirect(entityHref(await splitEntity(runtime, person, input))),
);

export const approveAll = action(
  'reviewer',
  batchQuery.extend({ seal: z.string() }),
  async ({ runtime, person, input }) => {
    await approveBatch(runtime, person, input);
    redirect('/review/bulk?done=1');
  },
);

export const undo = action('reviewer', z.object({ id: z.string() }), async ({ runtime, person, input }) => {
  await undoBatch(runtime, person, input.id);
  redirect('/review/bulk');
});

export const dismiss = action(
  'reviewer',
  z.object({ ids: z.array(z.string().max(64), 'Tick at least one.').max(MAX_RECHECKED) }),
  async ({ runtime, person, input }) => {
    await dismissProposals(runtime, person, input.ids);
    redirect('/review');
  },
);
