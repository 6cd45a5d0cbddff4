import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { MINUTE, SECOND } from '@/lib/core/time';
import type { ModelFiles } from './model-files';
import { ModelQueue } from './model-queue';
import type { Requester, Task, Urgency } from './tasks';

export interface ModelRequest {
  task: Task;
  files: ModelFiles;
  input: string[];
}

/** An `error` means that the model cannot be loaded, or is not of the kind that its task needs. */
export type ModelReply = { output: unknown } | { error: string };

const LIMITS = {
  script: join(PACKAGE_ROOT, 'dist/models-process.js'),
  /** A call takes well under a second, and the first also loads its model. */
  call: 10 * SECOND,
  firstCall: MINUTE,
  idle: 15 * MINUTE,
  /** Background work comes in bursts and can wait for a model to load, so a process that has served nobody else ends sooner. */
  idleInBackground: 15 * SECOND,
  /** It gives way to every other process. */
  yields: false,
};

/** Its JavaScript only tokenizes, so it can trade speed for memory. */
const SMALL_HEAP = ['--max-semi-space-size=1', '--optimize-for-size'];

function requesterOf(urgency: Urgency): Requester {
  if (urgency === 'person') return { kind: 'member', id: 'operator' };
  return urgency === 'background' ? { kind: 'background', id: 'jobs' } : urgency;
}

/**
 * A child process that runs the local models, so that neither their work nor a crash in native code touches
 * the site. It is sent one text at a time, so a person never waits behind more than one of the background's.
 */
export class ModelProcess {
  readonly #limits: typeof LIMITS;
  readonly #waiting = new ModelQueue<() => Promise<void>>();
  /** When each loaded model was last used. */
  readonly #used = new Map<Task, number>();
  readonly #idleCheck: NodeJS.Timeout;
  #child: ChildProcess | null = null;
  #busySince: number | null = null;
  #unanswered = 0;
  #hasServedPeople = false;
  #closed = false;

  constructor(limits: Partial<typeof LIMITS> = {}) {
    this.#limits = { ...LIMITS, ...limits };
    const { idle, idleInBackground } = this.#limits;
    this.#idleCheck = setInterval(() => this.#endIfIdle(), Math.min(idle, idleInBackground) / 10).unref();
  }

  get isRunning(): boolean {
    return this.#child !== null;
  }

  hasLoaded(task: Task): boolean {
    return this.#used.has(task);
  }

  get unanswered(): number {
    return this.#unanswered;
  }

  /** How long it has had no break. */
  get busyFor(): number {
    return this.#busySince === null ? 0 : Date.now() - this.#busySince;
  }

  requireRoom(requester: Requester): void {
    this.#waiting.requireRoom(requester);
  }

  /** Rejects if the queue is full, if the process hangs or ends twice, or if the call is `unwanted` when its turn comes. */
  call(request: ModelRequest, urgency: Urgency, unwanted?: AbortSignal): Promise<ModelReply> {
    this.#unanswered += 1;
    return new Promise<ModelReply>((done, fail) => {
      const requester = requesterOf(urgency);
      this.#waiting.add(requester, () => this.#exchangeOrRetry(request, unwanted).then(done, fail));
      this.#hasServedPeople ||= requester.kind !== 'background';
      void this.#drain();
    }).finally(() => (this.#unanswered -= 1));
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#idleCheck);
    this.#end();
  }

  /** Only the end of the process gives a model's memory back. Those still in use are loaded again when next needed. */
  #endIfIdle(): void {
    if (this.#busySince !== null || !this.isRunning) return;
    const pauses = [...this.#used.values()].map((usedAt) => Date.now() - usedAt);
    const hasIdleModel = Math.max(...pauses) > this.#limits.idle;
    const isBurstOver = !this.#hasServedPeople && Math.min(...pauses) > this.#limits.idleInBackground;
    if (!hasIdleModel && !isBurstOver) return;
    this.#hasServedPeople = false;
    this.#end();
  }

  async #drain(): Promise<void> {
    if (this.#busySince !== null) return;
    this.#busySince = Date.now();
    for (let next = this.#waiting.take(); next; next = this.#waiting.take()) await next();
    this.#busySince = null;
  }

  /** The process may have been killed for its memory, or have died over another text, so a new one gets a try. */
  async #exchangeOrRetry(request: ModelRequest, unwanted?: AbortSignal): Promise<ModelReply> {
    unwanted?.throwIfAborted();
    return this.#exchange(request).catch(() => this.#exchange(request));
  }

  async #exchange(request: ModelRequest): Promise<ModelReply> {
    if (this.#closed) throw new Error('Broadsheet is stopping.');
    const child = (this.#child ??= this.#start());
    const over = new AbortController();
    const limit = setTimeout(
      () => this.#end(),
      this.#used.has(request.task) ? this.#limits.call : this.#limits.firstCall,
    );
    try {
      child.send(request);
      const [reply] = await Promise.race([
        once(child, 'message', over),
        once(child, 'exit', over).then(() => Promise.reject(new Error("The models' process hung or crashed."))),
      ]);
      this.#used.set(request.task, Date.now());
      return reply;
    } finally {
      clearTimeout(limit);
      over.abort();
    }
  }

  #start(): ChildProcess {
    const env = { ...process.env, ORT_DISABLE_TELEMETRY: '1' };
    const child = fork(this.#limits.script, { env, execArgv: SMALL_HEAP, serialization: 'advanced', stdio: 'ignore' });
    // Only root may raise a priority, and the server's own may be lower already.
    const priority = Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL);
    if (this.#limits.yields && child.pid) setPriority(child.pid, priority);
    for (const event of ['exit', 'error']) child.on(event, () => this.#child === child && this.#end());
    return child;
  }

  #end(): void {
    this.#child?.kill('SIGKILL');
    this.#child = null;
    this.#used.clear();
  }
}
