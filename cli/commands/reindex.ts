import { Command } from 'commander';
import { catchUpVectors } from '@/lib/search/embed-passages';
import { plural } from '@/lib/text/strings';
import { getStatus } from '@/lib/upkeep/status';
import { finishWork, print, withRuntime } from '../terminal';

export function reindexCommand(): Command {
  return new Command('reindex')
    .description('derive every article and passage again from the archive, and make missing vectors')
    .action(() =>
      withRuntime(async (runtime) => {
        await runtime.queue.send(runtime.db, 'rebuild', [{}]);
        await finishWork(runtime);
        await catchUpVectors(runtime);
        await finishWork(runtime);
        print(`Rebuilt ${plural((await getStatus(runtime)).articles, 'article')}.`);
      }),
    );
}
