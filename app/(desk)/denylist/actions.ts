'use server';

import { z } from 'zod';
import { parseInput } from '@/lib/core/parse-input';
import { denylistSchema, replaceDenylist } from '@/lib/sources/trust-policy';
import { plural } from '@/lib/text/strings';
import { parseNameList } from '@/lib/trust/parse-lists';
import { action } from '@/lib/web/action';

export const saveDenylist = action('admin', z.object({ names: z.string() }), async ({ runtime, input }) => {
  const names = await replaceDenylist(runtime, parseInput(denylistSchema, { names: parseNameList(input.names) }).names);
  return { message: `Saved ${plural(names.length, 'name')}. Stored articles follow in the background.` };
});
