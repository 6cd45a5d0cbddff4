import { pino } from 'pino';
import { afterAll, beforeEach } from 'vitest';
import { loadSettings } from '@/lib/core/settings';
import { createLocalModels } from '@/lib/models/local-models';
import { DEFAULT_MODELS } from './default-models';

/** Skips each test of the file or group while these models cannot be had, unless all tests are required. */
export function needModels(holder, ...tasks) {
  beforeEach(async ({ skip }) => {
    for (const task of tasks) {
      if (await holder.models.prepare(task)) continue;
      const message = `The ${task} model could not be had. ${holder.models.state(task).reason}`;
      if (process.env.REQUIRE_ALL_TESTS === '1') throw new Error(message);
      skip(message);
    }
  }, 600_000);
}

/** The default local models, with no store. */
export function useModels(...tasks) {
  const models = createLocalModels(loadSettings(DEFAULT_MODELS, ''), pino({ level: 'silent' }));
  needModels({ models }, ...tasks);
  afterAll(() => models.close());
  return models;
}

export const NO_MODELS = { state: () => ({ status: 'off' }), run: async () => null };
