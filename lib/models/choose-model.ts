import { totalmem } from 'node:os';
import type { Settings } from '@/lib/core/settings';
import { MANIFEST } from './manifest';
import { type Task, TASK_SETTINGS } from './tasks';

/** The desk takes up to 3 GB with the large model. A machine that is sold with 4 GB reports a little less than that. */
const MEMORY_FOR_LARGE_MODEL = 3.5 * 2 ** 30;

/** A model's repository or folder, or none. With a `reason` if no setting turned it off. */
export interface Choice {
  name: string | null;
  reason?: string;
}

/** The machine's memory, or a container's limit if that is less. */
export const usableMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

const isNone = (name: string): boolean => name.toLowerCase() === 'none';

/** A task's own setting decides. Without one, a model is off wherever embeddings are. */
export function chooseModel(settings: Settings, task: Task, memory = usableMemory()): Choice {
  const named = settings[TASK_SETTINGS[task]];
  if (named !== undefined) return { name: isNone(named) || /^openai:/i.test(named) ? null : named };
  if (isNone(settings.BROADSHEET_EMBEDDING_MODEL)) return { name: null };
  if (task !== 'large-entailment') return { name: MANIFEST[task].repository };
  if (chooseModel(settings, 'entailment').name !== MANIFEST.entailment.repository)
    return { name: null, reason: `${TASK_SETTINGS.entailment} has chosen how sentences are checked.` };
  if (memory < MEMORY_FOR_LARGE_MODEL)
    return { name: null, reason: 'It needs a machine or container with 4 GB of memory.' };
  return { name: MANIFEST[task].repository };
}
