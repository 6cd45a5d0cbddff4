import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, it, onTestFinished } from 'vitest';
import { BroadsheetError } from '@/lib/core/errors';
import { loadSettings } from '@/lib/core/settings';
import { checkWritten } from '@/lib/grounding/check-written';
import { chooseModel } from '@/lib/models/choose-model';
import { createLocalModels } from '@/lib/models/local-models';
import { MANIFEST } from '@/lib/models/manifest';
import { withoutLargeModel } from '@/lib/models/without-large-model';
import { ROUNDS } from '../grounding/invented-rounds';
import { DEFAULT_MODELS } from '../support/default-models';

const GB = 2 ** 30;
const LARGE = MANIFEST['large-entailment'].repository;
const AGREES = { entails: 1, contradicts: 0 };

it.each([
  [{}, 4, LARGE],
  [{}, 2, null],
  [{ BROADSHEET_LARGE_ENTAILMENT_MODEL: LARGE }, 2, LARGE],
  [{ BROADSHEET_LARGE_ENTAILMENT_MODEL: 'none' }, 8, null],
  [{ BROADSHEET_ENTAILMENT_MODEL: 'none' }, 8, null],
  [{ BROADSHEET_ENTAILMENT_MODEL: 'cross-encoder/nli-deberta-v3-xsmall' }, 8, null],
  [{ BROADSHEET_EMBEDDING_MODEL: 'none' }, 8, null],
])('with %j and %i GB, chooses %s', (given, memory, name) => {
  expect(chooseModel(loadSettings(given, ''), 'large-entailment', memory * GB).name).toBe(name);
});

/** Which models are asked about a true sentence, and whether it passes. */
async function checkWith(large, wrap = (models) => models) {
  const asked = [];
  async function run(task) {
    asked.push(task);
    return task === 'large-entailment' ? large() : AGREES;
  }
  const models = wrap({ state: () => ({ status: 'ready' }), run });
  const { ok } = await checkWritten({ models, urgency: 'person' }, 'Larkspur makes tools for teams.', ROUNDS);
  return { ok, asked };
}

it('gives no second chance to what the large model refuses', async () => {
  expect(await checkWith(() => ({ entails: 0, contradicts: 0 }))).toEqual({ ok: false, asked: ['large-entailment'] });
});

it.each([
  ['is away', () => null],
  ['crashes', () => Promise.reject(new BroadsheetError('local_model_failed', 'It crashed.'))],
])('checks with the smaller model while the large one %s', async (_, large) => {
  expect(await checkWith(large)).toEqual({ ok: true, asked: ['large-entailment', 'entailment'] });
});

it('can be kept from work that is not worth it', async () => {
  expect(await checkWith(() => AGREES, withoutLargeModel)).toEqual({ ok: true, asked: ['entailment'] });
});

const settings = loadSettings({ ...DEFAULT_MODELS, BROADSHEET_LARGE_ENTAILMENT_MODEL: LARGE }, '');

it('is not fetched until there is work for it, and says so', async () => {
  const models = createLocalModels(settings, pino({ level: 'silent' }));
  expect(models.state('large-entailment')).toEqual({
    status: 'off',
    reason: expect.stringContaining('checks a draft'),
  });
  await models.close();
});

// It is never downloaded for a test, and its absence is no skip, since CI allows none.
if (existsSync(join(settings.BROADSHEET_MODEL_CACHE, LARGE, 'model.safetensors')))
  it("runs under our graph, where the maker's weights are on this machine", { timeout: 300_000 }, async () => {
    const models = createLocalModels(settings, pino({ level: 'silent' }));
    onTestFinished(() => models.close());
    await models.prepare('large-entailment');
    const pair = ['Larkspur closed a funding round.', 'Larkspur raised money.'];
    expect((await models.run('large-entailment', pair, 'person')).entails).toBeGreaterThan(0.9);
  });
