import { statSync } from 'node:fs';
import { Command } from 'commander';
import { plural, showBytes } from '@/lib/text/strings';
import { backUp } from '@/lib/upkeep/backup/back-up';
import { watchBackup } from '@/lib/upkeep/backup/watch-backup';
import { print, showProgress, withRuntime } from '../terminal';

export function backupCommand(): Command {
  return new Command('backup')
    .description('write a copy of the whole store, also while the server runs')
    .argument('<file>')
    .action((path: string) =>
      withRuntime(async (runtime) => {
        const rows = await watchBackup(runtime, 'command', () =>
          backUp(runtime, path, { onProgress: (section) => showProgress(`Copying ${section}`) }),
        );
        showProgress('');
        print(
          `Wrote ${plural(rows, 'row')} to ${path} (${showBytes(statSync(path).size)}). It holds password hashes, the key of the archive's log, and the secrets of sources and webhooks: keep it private.`,
        );
      }),
    );
}
