import { Command } from 'commander';
import { plural } from '@/lib/text/strings';
import { restore, type Restored, restoreVectors } from '@/lib/upkeep/backup/restore';
import { getStatus } from '@/lib/upkeep/status';
import { finishWork, print, showProgress, withRuntime } from '../terminal';
import { reportVerification } from './archive';

function describeErasures({ erasureRecords, articlesErased }: Restored): string[] {
  if (erasureRecords.length > 0)
    return [
      `Repeated the erasures recorded in ${erasureRecords.join(' and ')}, which took ${plural(articlesErased, 'article')} from this backup.`,
    ];
  return [
    'No record of erasures was found, so anything that was erased after this backup is back.',
    "If anything was, restore again into an empty store with --erasures PATH. PATH is the old desk's data folder, a copy of its backups/erasures, or a later backup.",
  ];
}

export function restoreCommand(): Command {
  return new Command('restore')
    .description('load a backup into an empty store, repeat later erasures, and verify its archive')
    .argument('<file>')
    .option(
      '--erasures <path>',
      "also repeat the erasures in the old desk's data folder, or in a later backup",
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .action((path: string, { erasures }: { erasures?: string[] }) =>
      withRuntime(async (runtime) => {
        const onProgress = (section: string): void => showProgress(`Restoring ${section}`);
        const restored = await restore(runtime, path, { erasures, onProgress });
        // Said before the long part, which may be stopped.
        showProgress('');
        print(...describeErasures(restored));
        await finishWork(runtime, ['stories', 'index']);
        showProgress('Restoring vectors');
        await restoreVectors(runtime, path);
        showProgress('');
        print(`Restored ${plural((await getStatus(runtime)).articles, 'article')}.`);
        print('The log goes on from this backup, so the archive does not extend a checkpoint of a later state.');
        await reportVerification(runtime);
      }),
    );
}
