import { unstable_rethrow } from 'next/navigation';
import type { Action, ActionResult } from '@/lib/web/action-result';

/** Runs an action. A lost connection comes back as an error like any other, so that what was typed stays. */
export async function submitTo<Data>(action: Action<Data>, form: FormData): Promise<ActionResult<Data>> {
  try {
    return await action(null, form);
  } catch (error) {
    unstable_rethrow(error);
    return { error: 'Broadsheet could not be reached, so this was not saved. Try again.' };
  }
}
