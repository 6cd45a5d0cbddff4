'use server';

import { z } from 'zod';
import { MAX_OUTPUT_TOKENS } from '@/lib/writing/write';
import { claimsSchema, EXTRACTION_SIZE } from '@/lib/capabilities/extract-facts';
import { testModel } from '@/lib/guard/test-model';
import { retryFailingJobs } from '@/lib/queue/job-table';
import { JOB_NAMES } from '@/lib/queue/jobs';
import { action } from '@/lib/web/action';

export const retryJobs = action(
  'admin',
  z.object({ name: z.enum(JOB_NAMES) }),
  async ({ runtime, input }) => void (await retryFailingJobs(runtime.db, input.name)),
);

export const tryModel = action('admin', z.object({}), async ({ runtime }) => ({
  message: await testModel(runtime.guard, claimsSchema, [
    EXTRACTION_SIZE,
    { characters: runtime.settings.BROADSHEET_PROMPT_CHARACTERS, maxOutputTokens: MAX_OUTPUT_TOKENS },
  ]),
}));

export const showModels = action('admin', z.object({}), async ({ runtime }) => ({
  message: (await runtime.guard.listModels()).join(', ') || 'It offers none.',
}));
