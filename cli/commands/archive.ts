import { Command } from 'commander';
import { verifyArchive } from '@/lib/archive/verify-archive';
import type { Runtime } from '@/lib/runtime/runtime';
import { plural } from '@/lib/text/strings';
import { JSON_OPTION, printResult, showProgress, withRuntime, type Output } from '../terminal';
import { archiveExportCommand } from './archive-export';

export function archiveCommand(): Command {
  const archive = new Command('archive').description('look after the originals');
  archive
    .command('verify')
    .description('rehash every original, and check the triggers and links')
    .option(...JSON_OPTION)
    .action((options: Output) => withRuntime((runtime) => reportVerification(runtime, options)));
  archive.addCommand(archiveExportCommand());
  return archive;
}

export async function reportVerification({ db }: Runtime, options: Output = {}): Promise<void> {
  const result = await verifyArchive(db, (count) => showProgress(`Rehashed ${plural(count, 'original')}`));
  showProgress('');
  printResult(options, result, ({ originals, erased, faults }) => [
    ...faults,
    `${plural(originals, 'original')} rehashed, ${erased} erased: ${faults.length > 0 ? plural(faults.length, 'fault') : 'the archive is intact'}.`,
  ]);
  if (result.faults.length > 0) process.exitCode = 1;
}
