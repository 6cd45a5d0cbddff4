import { z } from 'zod';
import { SECOND } from '@/lib/core/time';
import { composed } from '@/lib/trust/sanitize-content';
import type { Guard } from './guard';
import { instructions } from './instructions';

const TEST = instructions`Reply with JSON only, in this shape: {"facts": []}`;

/** One small request through the guard, audited like any other, with the schema that real work sends. Says what came of it. */
export async function testModel(guard: Guard, schema: z.ZodType): Promise<string> {
  const began = performance.now();
  const output = await guard.generate(
    {
      feature: 'test',
      instructions: TEST,
      documents: [{ label: 'question', text: composed`Are you ready?` }],
      maxOutputTokens: 4000,
    },
    schema,
  );
  const seconds = ((performance.now() - began) / SECOND).toFixed(1);
  return output.ok
    ? `It answered in ${seconds} s.`
    : `It answered in ${seconds} s, but not in the form asked for (${output.reason}). Its facts and notes will often be discarded.`;
}
