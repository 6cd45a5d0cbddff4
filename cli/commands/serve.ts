import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { createSetupLink } from '@/lib/auth/one-time-links';
import { loadSettings, siteUrl } from '@/lib/core/settings';
import { loadSampleEdition } from '@/lib/ingest/load-sample';
import { countPendingJobs } from '@/lib/queue/job-table';
import { EVERYDAY_TASKS, TASK_NAMES } from '@/lib/models/tasks';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { type Runtime, shareRuntime } from '@/lib/runtime/runtime';
import { startBackgroundWork } from '../jobs';
import { withLimits } from '../site/limit-requests';
import { listen } from '../site/listen';
import { prepareSite } from '../site/prepare-site';
import { withTiming } from '../site/time-requests';
import { unlessDown } from '../site/while-down';
import { prepareModels, print, untilStopped } from '../terminal';

async function untilStoriesFormed({ db }: Runtime, stopped: Promise<void>): Promise<void> {
  let isStopped = false;
  void stopped.then(() => (isStopped = true));
  while (!isStopped && (await countPendingJobs(db, ['stories', 'index'])) > 0) await sleep(50);
}

async function serve({ dev = false, workers }: { dev?: boolean; workers: boolean }): Promise<void> {
  const stopped = untilStopped();
  const settings = loadSettings();
  const server = await listen(settings);
  // Opening can mean a wait for the store or a long migration. Both can be cut short without harm.
  const opening = Promise.all([createRuntime(settings, 'server'), prepareSite(settings, dev, server.http)]);
  const opened = await Promise.race([opening, stopped]);
  if (!opened) return;
  const [runtime, site] = opened;
  shareRuntime(runtime);
  void prepareModels(runtime, settings.BROADSHEET_CHAT_MODEL ? TASK_NAMES : EVERYDAY_TASKS);
  const stopWork = workers ? startBackgroundWork(runtime) : null;
  const isSample = workers && runtime.database.mode === 'owned' && (await loadSampleEdition(runtime));
  // The first visitor should find its stories already on the front page.
  if (isSample) await untilStoriesFormed(runtime, stopped);
  const setupLink = await createSetupLink(runtime);
  const guarded = unlessDown(runtime.database.pool, site);
  server.open(dev ? guarded : withTiming(runtime.metrics, withLimits(runtime, guarded)));

  print('', `Broadsheet is at ${siteUrl(settings)}${isSample ? ' with an invented sample edition' : ''}`);
  if (setupLink) print(`Make the admin account with this one-time link: ${setupLink}`);
  await stopped;
  await Promise.all([server.close(), stopWork?.()]);
  await runtime.close();
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('migrate, then run the site and the workers')
    .option('--no-workers', 'leave the background work to "broadsheet worker"')
    .option('--dev', 'reload pages as their files change')
    .action(serve);
}
