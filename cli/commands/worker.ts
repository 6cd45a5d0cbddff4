import { Command } from 'commander';
import { loadSettings } from '@/lib/config';
import { isBroadsheetError } from '@/lib/errors';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { startBackgroundWork } from '../jobs';
import { print, untilStopped } from '../terminal';

async function work(): Promise<void> {
  const stopped = untilStopped();
  const settings = loadSettings();
  // It opens the embedded store as a server would, so that commands can join it, unless a server already has.
  const runtime = await createRuntime(settings, 'server').catch((error: unknown) => {
    if (!isBroadsheetError(error, 'conflict')) throw error;
    return createRuntime(settings, 'command');
  });
  const stopWork = startBackgroundWork(runtime);
  print('The worker is running.');

  await stopped;
  await stopWork();
  await runtime.close();
}

export function workerCommand(): Command {
  return new Command('worker').description('run the background work, with no site').action(work);
}
