import type { Logger } from 'pino';
import { createParser } from '@/lib/articles/create-parser';
import { loadSessionSecret } from '@/lib/auth/session-secret';
import { openContext } from '@/lib/context/open-context';
import type { Settings } from '@/lib/core/settings';
import type { Holder } from '@/lib/db/embedded/open-embedded-store';
import { PromptGuard } from '@/lib/guard/prompt-guard';
import { createLocalModels } from '@/lib/models/local-models';
import { createEmbedder } from '@/lib/search/create-embedder';
import { closeKeyedSources } from '@/lib/upkeep/close-keyed-sources';
import { finishErasures } from '@/lib/upkeep/erase';
import { createMetrics } from '@/lib/upkeep/metrics';
import { createLogger } from './create-logger';
import type { Runtime } from './runtime';
import type { ThreadTasks } from './thread-tasks';

/** Opens and migrates the database. Nothing is crawled or loaded until it is asked for. */
export async function createRuntime(
  settings: Settings,
  holder: Holder,
  log: Logger = createLogger(settings),
): Promise<Runtime> {
  const context = await openContext(settings, holder, log);
  const sessionSecret = await loadSessionSecret(context);
  // Both come before anyone can read.
  await closeKeyedSources(context);
  await finishErasures(context);
  const guard = new PromptGuard(context.db, settings);
  const models = createLocalModels(settings, log);
  const embedder = createEmbedder(settings, guard, models);
  const parser = createParser<ThreadTasks>();
  const metrics = createMetrics(context);

  async function close(): Promise<void> {
    await Promise.all([models.close(), parser.close()]);
    await context.close();
  }
  return { ...context, guard, models, embedder, parser, metrics, sessionSecret, close };
}
