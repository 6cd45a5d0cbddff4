import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { EnvHttpProxyAgent } from 'undici';
import { messageOf } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { MINUTE, SECOND } from '@/lib/core/time';
import { MANIFEST } from './manifest';
import { downloadSize, modelFiles, type ModelFiles } from './model-files';
import { ModelProcess } from './model-process';
import { type LocalModels, type ModelState, type Task, TASK_SETTINGS, type Tasks, type Urgency } from './tasks';

const TRY_AGAIN_AFTER = 5 * MINUTE;
/** Long enough to find files that are already here. */
const MOMENT = SECOND / 4;
/** A model that takes its process down this many times in a row is given a rest. */
const CRASHES_BORNE = 3;

interface Slot {
  state: ModelState;
  files: Promise<ModelFiles | null>;
  crashes: number;
}

/** With embeddings turned off, the other models are off too, unless their own settings name one. */
function nameIn(settings: Settings, task: Task): string | null {
  const isNone = (name: string): boolean => name.toLowerCase() === 'none';
  const name =
    settings[TASK_SETTINGS[task]] ?? (isNone(settings.BROADSHEET_EMBEDDING_MODEL) ? 'none' : MANIFEST[task].repository);
  return isNone(name) || /^openai:/i.test(name) ? null : name;
}

/** Nothing is downloaded or loaded until it is asked for. */
export function createLocalModels(settings: Settings, log: Logger, child = new ModelProcess()): LocalModels {
  const slots = new Map<Task, Slot>();
  const closing = new AbortController();
  const nameOf = (task: Task): string | null => nameIn(settings, task);

  function giveUp(task: Task, slot: Slot, reason: string): null {
    if (closing.signal.aborted || slot.state.status === 'unavailable') return null;
    log.warn(`The ${task} model ${nameOf(task)} cannot be used, so words alone serve for now. ${reason}`);
    slot.state = { status: 'unavailable', reason };
    setTimeout(() => slots.delete(task), TRY_AGAIN_AFTER).unref();
    return null;
  }

  function open(task: Task, name: string): Slot {
    const progress = { bytes: 0, of: downloadSize(task, name) };
    const dispatcher = new EnvHttpProxyAgent({
      httpProxy: settings.HTTP_PROXY,
      httpsProxy: settings.HTTPS_PROXY,
      noProxy: settings.NO_PROXY,
    });
    const transfer = { dispatcher, signal: closing.signal, onBytes: (count: number) => void (progress.bytes += count) };
    const slot: Slot = {
      state: { status: 'loading', progress },
      crashes: 0,
      files: modelFiles(settings, task, name, transfer)
        .then((files) => ((slot.state = { status: 'ready' }), files))
        .catch((error: unknown) =>
          giveUp(task, slot, `${messageOf(error)} ${TASK_SETTINGS[task]} can also name a folder that holds the model.`),
        )
        .finally(() => dispatcher.destroy()),
    };
    slots.set(task, slot);
    return slot;
  }

  async function prepare(task: Task, patience?: number): Promise<boolean> {
    const name = nameOf(task);
    if (!name || closing.signal.aborted) return false;
    const slot = slots.get(task) ?? open(task, name);
    if (slot.state.status === 'loading')
      await Promise.race([slot.files, ...(patience === undefined ? [] : [sleep(patience, null, { ref: false })])]);
    return slot.state.status === 'ready';
  }

  async function run<T extends Task>(
    task: T,
    input: Tasks[T]['input'],
    urgency: Urgency,
  ): Promise<Tasks[T]['output'] | null> {
    const slot = (await prepare(task, slots.has(task) ? 0 : MOMENT)) ? slots.get(task) : undefined;
    const files = await slot?.files;
    if (!slot || !files) return null;
    try {
      const reply = await child.call({ task, files, input }, urgency);
      slot.crashes = 0;
      return 'error' in reply ? giveUp(task, slot, reply.error) : (reply.output as Tasks[T]['output']);
    } catch (error) {
      return (slot.crashes += 1) < CRASHES_BORNE ? null : giveUp(task, slot, messageOf(error));
    }
  }

  return {
    nameOf,
    state: (task) => (nameOf(task) ? (slots.get(task)?.state ?? { status: 'loading' }) : { status: 'off' }),
    prepare,
    run,
    close: async () => (closing.abort(), child.close()),
  };
}
