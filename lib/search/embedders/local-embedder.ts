import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { messageOf } from '@/lib/core/errors';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import type { Settings } from '@/lib/core/settings';
import { MINUTE } from '@/lib/core/time';
import type { Embedder, EmbedderState } from '../embedder';
import type { ModelLocation } from './model-files';

export interface EmbedRequest {
  id: number;
  location: ModelLocation;
  texts: string[];
}

export type EmbedReply = { id: number } & ({ vectors: number[][] } | { error: string });

const RELOAD_AFTER = 5 * MINUTE;

/** Runs the model in a process of its own, so that neither its work nor a crash in its native code touches the site. */
export function localEmbedder(settings: Settings, log: Logger): Embedder {
  const { BROADSHEET_EMBEDDING_MODEL: model, BROADSHEET_MODEL_CACHE: cache, HF_ENDPOINT: hub } = settings;
  const location = {
    model,
    cache,
    hub,
    proxy: { httpProxy: settings.HTTP_PROXY, httpsProxy: settings.HTTPS_PROXY, noProxy: settings.NO_PROXY },
  };
  const waiting = new Map<number, (reply: EmbedReply) => void>();
  let child: ChildProcess | null = null;
  let state: EmbedderState = { status: 'loading' };
  let loading: Promise<boolean> | null = null;
  let lastId = 0;

  function giveUp(reason: string): void {
    if (!child) return;
    child.kill('SIGKILL');
    child = null;
    state = { status: 'unavailable', reason };
    for (const [id, settle] of waiting) settle({ id, error: reason });
    setTimeout(() => (loading = null), RELOAD_AFTER).unref();
  }

  function embed(texts: string[]): Promise<number[][]> {
    return new Promise((done, fail) => {
      if (!child) return fail(new Error('The embedding model is not loaded.'));
      const id = (lastId += 1);
      waiting.set(
        id,
        (reply) => (waiting.delete(id), 'vectors' in reply ? done(reply.vectors) : fail(new Error(reply.error))),
      );
      child.send({ id, location, texts } satisfies EmbedRequest);
    });
  }

  async function start(): Promise<boolean> {
    const env = { ...process.env, ORT_DISABLE_TELEMETRY: '1' };
    const started = fork(join(PACKAGE_ROOT, 'dist/embedder-process.js'), {
      env,
      execArgv: [],
      serialization: 'advanced',
      stdio: 'ignore',
    });
    started.on('message', (reply: EmbedReply) => waiting.get(reply.id)?.(reply));
    for (const event of ['exit', 'error'])
      started.on(event, () => child === started && giveUp('Its process ended unexpectedly.'));
    child = started;
    try {
      await embed(['ready']);
      state = { status: 'ready' };
    } catch (error) {
      if (state.status !== 'off')
        log.warn(
          `The embedding model ${model} could not be loaded, so search goes by keywords for now. ${messageOf(error)}`,
        );
      giveUp(messageOf(error));
    }
    return state.status === 'ready';
  }

  return {
    model,
    // One at a time, so that a reader's question never waits behind more than one passage.
    batchSize: 1,
    state: () => state,
    load: async () => state.status !== 'off' && (await (loading ??= start())) && state.status === 'ready',
    embed,
    async close() {
      giveUp('Broadsheet is stopping.');
      state = { status: 'off' };
    },
  };
}
