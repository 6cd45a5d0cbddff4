import { Command } from 'commander';
import { plural } from '@/lib/text/strings';
import { restore, restoreVectors } from '@/lib/upkeep/backup/restore';
import { getStatus } from '@/lib/upkeep/status';
import { finishWork, print, showProgress, withRuntime } from '../terminal';
import { reportVerification } from './archive';

export function restoreCommand(): Command {
  return new Command('restore')
    .description('load a backup into an empty store, and verify its archive')
    .argument('<file>')
    .action((path: string) =>
      withRuntime(async (runtime) => {
        await restore(runtime, path, (section) => showProgress(`Restoring ${section}`));
        await finishWork(runtime, ['stories', 'index']);
        showProgress('Restoring vectors');
        await restoreVectors(runtime, path);
        showProgress('');
        print(`Restored ${plural((await getStatus(runtime)).articles, 'article')}.`);
        await reportVerification(runtime);
      }),
    );
}
