import { constants } from 'node:os';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadSettings } from '@/lib/core/settings';
import { SECOND } from '@/lib/core/time';
import { showState } from '@/lib/models/show-state';
import { EVERYDAY_TASKS, type Task } from '@/lib/models/tasks';
import { countPendingJobs } from '@/lib/queue/job-table';
import { FOLLOW_UP_JOBS, type JobName } from '@/lib/queue/jobs';
import { createRuntime } from '@/lib/runtime/create-runtime';
import type { Runtime } from '@/lib/runtime/runtime';
import { forTerminal, plural } from '@/lib/text/strings';
import { startWorkers } from './jobs';

export interface Output {
  json?: boolean;
}

export const JSON_OPTION = ['--json', 'print what the API returns'] as const;

/** Whoever can run the command owns the store, and is spared rate limits as an admin is. */
export const OPERATOR = { person: null, address: 'terminal', operator: true } as const;

export function print(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${forTerminal(line)}\n`);
}

export function printResult<T>({ json }: Output, result: T, describe: (result: T) => string[]): void {
  if (!json) return print(...describe(result));
  // JSON escapes only the first 32 control characters, and a terminal obeys others too.
  process.stdout.write(
    `${JSON.stringify(result, null, 2).replace(/[\u007f-\u009f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)}\n`,
  );
}

let lastProgress = 0;

/** One line on standard error that rewrites itself; into a pipe, a line every few seconds. '' clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) return void process.stderr.write(`\r\x1b[K${forTerminal(text)}`);
  if (!text || Date.now() - lastProgress < 5000) return;
  lastProgress = Date.now();
  process.stderr.write(`${forTerminal(text)}\n`);
}

export async function withRuntime(work: (runtime: Runtime) => Promise<void>): Promise<void> {
  const runtime = await createRuntime(loadSettings(), 'command');
  await work(runtime).finally(() => {
    showProgress('');
    return runtime.close();
  });
}

/** Waits for the work that follows from what came in, and does it here unless a server has the store. */
export async function finishWork(runtime: Runtime, names: readonly JobName[] = FOLLOW_UP_JOBS): Promise<void> {
  const stop = runtime.database.mode === 'joined' ? null : startWorkers(runtime, names);
  for (
    let left = await countPendingJobs(runtime.db, names);
    left > 0;
    left = await countPendingJobs(runtime.db, names)
  ) {
    showProgress(`Indexing: ${plural(left, 'job')} to go. If you stop now, the server finishes them.`);
    await sleep(200);
  }
  showProgress('');
  await stop?.();
}

/** Waits for the local models, showing any download. One that cannot be had is named in the log. */
export async function prepareModels({ models }: Runtime, tasks: readonly Task[] = EVERYDAY_TASKS): Promise<void> {
  for (const task of tasks)
    while (!(await models.prepare(task, 500)) && models.state(task).status === 'loading')
      showProgress(`The ${task} model: ${showState(models.state(task))}`);
  showProgress('');
}

export async function readPassword(): Promise<string> {
  if (!process.stdin.isTTY) return (await readText(process.stdin)).split(/\r?\n/)[0] ?? '';
  const { default: prompt } = await import('@inquirer/password');
  return prompt({ message: 'Password', mask: true }, { output: process.stderr });
}

/** Under npm one Ctrl-C arrives twice, from the terminal and from npm. No hand is as quick as this. */
const SAME_KEYPRESS_MS = 150;
/** Work under way gets a few seconds. A stop that takes this long is stuck. */
const LONGEST_STOP_MS = 20 * SECOND;

/** The store is left as after a crash, which loses nothing that was committed. */
function endAtOnce(signal: NodeJS.Signals): void {
  // Exiting waits for busy threads, which dying by the signal does not. A container's first process can only exit.
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

/** Resolves at the first Ctrl-C or SIGTERM, for the caller to stop cleanly. A second one ends the process. */
export function untilStopped(): Promise<void> {
  let firstAt: number | undefined;
  return new Promise((done) => {
    function onSignal(signal: NodeJS.Signals): void {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > SAME_KEYPRESS_MS) endAtOnce(signal);
      setTimeout(() => endAtOnce(signal), LONGEST_STOP_MS).unref();
      done();
    }
    process.on('SIGINT', onSignal);
    process.on('SIGTERM', onSignal);
  });
}
