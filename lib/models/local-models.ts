import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { zipObject } from 'es-toolkit';
import type { Logger } from 'pino';
import { EnvHttpProxyAgent } from 'undici';
import { BroadsheetError, isBroadsheetError, messageOf } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { MINUTE, SECOND } from '@/lib/core/time';
import { chooseModel } from './choose-model';
import { downloadSize, modelFiles, type ModelFiles } from './model-files';
import { ModelProcess } from './model-process';
import {
  type LocalModels,
  type ModelState,
  type Requester,
  type Task,
  TASK_NAMES,
  TASK_SETTINGS,
  type Tasks,
  type Urgency,
} from './tasks';

const TRY_AGAIN_AFTER = 5 * MINUTE;
/** A model that fails this many calls in a row, by taking its process down, is given a rest. */
const CRASHES_BORNE = 3;
/** A backlog of passages that keeps the models' process busy for this long gets a second, on cores that nobody waits on. */
const HELP_AFTER = 3 * SECOND;
const HELPER = { yields: true, call: MINUTE, firstCall: 5 * MINUTE };
/** The large model has a process to itself, so that no search waits behind it, and its memory is given back alone. */
const LARGE = { call: MINUTE, firstCall: 5 * MINUTE, idle: 10 * MINUTE, idleInBackground: 10 * MINUTE };
const NOT_YET_NEEDED = 'It is fetched and loaded when a chat model writes or a member checks a draft.';

interface Slot {
  state: ModelState;
  files: Promise<ModelFiles | null>;
  /** Settles once the files on this machine are verified, or a download has begun. */
  inspected: Promise<unknown>;
  crashes: number;
  /** Aborts when the model is given up, so that the calls that wait do not each load it again. */
  givenUp: AbortController;
}

function failure(task: Task, reason: string): BroadsheetError {
  return new BroadsheetError('local_model_failed', `The ${task} model failed. ${reason} Try again shortly.`);
}

/** Nothing is downloaded or loaded until it is asked for. */
export function createLocalModels(settings: Settings, log: Logger, child = new ModelProcess()): LocalModels {
  const slots = new Map<Task, Slot>();
  const closing = new AbortController();
  const choices = zipObject(
    TASK_NAMES,
    TASK_NAMES.map((task) => chooseModel(settings, task)),
  );
  const nameOf = (task: Task): string | null => choices[task].name;
  const helper = new ModelProcess(HELPER);
  const large = new ModelProcess(LARGE);
  // Loaded only for background work, the checker has a process to itself, so that a search does not keep it in memory.
  const checker = new ModelProcess();

  function processFor(task: Task, urgency: Urgency): ModelProcess {
    if (task === 'large-entailment') return large;
    if (task === 'entailment' && urgency === 'background' && !child.hasLoaded(task)) return checker;
    if (task !== 'embedding' || urgency !== 'background' || availableParallelism() === 1) return child;
    const isHelpWanted = helper.isRunning || child.busyFor > HELP_AFTER;
    return isHelpWanted && helper.unanswered < child.unanswered ? helper : child;
  }

  function giveUp(task: Task, slot: Slot, reason: string): null {
    if (closing.signal.aborted || slot.state.status === 'unavailable') return null;
    const instead = task === 'large-entailment' ? 'the smaller one serves' : 'words alone serve';
    log.warn(`The ${task} model ${nameOf(task)} cannot be used, so ${instead} for now. ${reason}`);
    slot.state = { status: 'unavailable', reason };
    slot.givenUp.abort();
    setTimeout(() => slots.delete(task), TRY_AGAIN_AFTER).unref();
    return null;
  }

  function open(task: Task, name: string): Slot {
    const progress = { bytes: 0, of: downloadSize(task, name), isDownloading: false };
    const dispatcher = new EnvHttpProxyAgent({
      httpProxy: settings.HTTP_PROXY,
      httpsProxy: settings.HTTPS_PROXY,
      noProxy: settings.NO_PROXY,
    });
    let onRequest = (): void => {};
    const requested = new Promise<void>((done) => (onRequest = done)).then(() => {
      progress.isDownloading = true;
    });
    const onBytes = (count: number): void => {
      progress.bytes += count;
    };
    const files = modelFiles(settings, task, name, { dispatcher, signal: closing.signal, onBytes, onRequest })
      .then((found) => {
        slot.state = { status: 'ready' };
        return found;
      })
      .catch((error: unknown) =>
        giveUp(task, slot, `${messageOf(error)} ${TASK_SETTINGS[task]} can also name a folder that holds the model.`),
      )
      .finally(() => dispatcher.destroy());
    const slot: Slot = {
      state: { status: 'loading', progress },
      files,
      inspected: Promise.race([files, requested]),
      crashes: 0,
      givenUp: new AbortController(),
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
    const name = nameOf(task);
    if (!name) return null;
    if (closing.signal.aborted) throw failure(task, 'Broadsheet is stopping.');
    const slot = slots.get(task) ?? open(task, name);
    await slot.inspected;
    const files = slot.state.status === 'ready' ? await slot.files : null;
    if (!files) return null;
    try {
      const reply = await processFor(task, urgency).call({ task, files, input }, urgency, slot.givenUp.signal);
      slot.crashes = 0;
      return 'error' in reply ? giveUp(task, slot, reply.error) : (reply.output as Tasks[T]['output']);
    } catch (error) {
      if (isBroadsheetError(error, 'busy')) throw error;
      if (slot.givenUp.signal.aborted) return null;
      slot.crashes += 1;
      if (slot.crashes >= CRASHES_BORNE) giveUp(task, slot, messageOf(error));
      throw failure(task, messageOf(error));
    }
  }

  function state(task: Task): ModelState {
    if (!nameOf(task)) return { status: 'off', reason: choices[task].reason };
    if (closing.signal.aborted) return { status: 'unavailable', reason: 'Broadsheet is stopping.' };
    const unopened: ModelState =
      task === 'large-entailment' ? { status: 'off', reason: NOT_YET_NEEDED } : { status: 'loading' };
    return slots.get(task)?.state ?? unopened;
  }

  async function close(): Promise<void> {
    closing.abort();
    child.close();
    helper.close();
    large.close();
    checker.close();
  }

  function requireRoom(requester: Requester): void {
    child.requireRoom(requester);
    large.requireRoom(requester);
  }

  return { nameOf, state, prepare, requireRoom, run, close };
}
