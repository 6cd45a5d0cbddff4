import type { Logger } from 'pino';
import { messageOf } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { MINUTE } from '@/lib/core/time';
import type { Guard } from '@/lib/guard/guard';
import { normalize, type Embedder, type EmbedderState } from '../embedder';
import { localEmbedder } from './local-embedder';

const REMOTE = /^openai:/i;

const noEmbedder: Embedder = {
  model: 'none',
  batchSize: 1,
  state: () => ({ status: 'off' }),
  load: async () => false,
  embed: () => Promise.reject(new Error('Embeddings are turned off.')),
  close: async () => {},
};

function remoteEmbedder(model: string, guard: Guard): Embedder {
  let failure: { reason: string; until: number } | null = null;
  // For a minute after a failure, readers get keyword results at once instead of waiting on the endpoint.
  const state = (): EmbedderState =>
    failure && failure.until > Date.now() ? { status: 'unavailable', reason: failure.reason } : { status: 'ready' };
  return {
    ...noEmbedder,
    model,
    batchSize: 32,
    state,
    load: async () => state().status === 'ready',
    async embed(texts, articleIds = []) {
      try {
        return (await guard.embed(model.replace(REMOTE, ''), texts, articleIds)).map(normalize);
      } catch (error) {
        failure = { reason: messageOf(error), until: Date.now() + MINUTE };
        throw error;
      }
    },
  };
}

export function createEmbedder(settings: Settings, guard: Guard, log: Logger): Embedder {
  const model = settings.BROADSHEET_EMBEDDING_MODEL;
  if (model.toLowerCase() === 'none') return noEmbedder;
  return REMOTE.test(model) ? remoteEmbedder(model, guard) : localEmbedder(settings, log);
}
