import { createReadStream, readFileSync, statSync } from 'node:fs';
import { Command } from 'commander';
import { BroadsheetError } from '@/lib/core/errors';
import type { Runtime } from '@/lib/runtime/runtime';
import { MAX_IMPORT_BYTES } from '@/lib/sources/parse/read-import';
import { plural } from '@/lib/text/strings';
import { followOpml, importFile, MAX_OPML_BYTES } from '@/lib/upkeep/intake';
import { finishWork, JSON_OPTION, printResult, showProgress, withRuntime, type Output } from '../terminal';

async function importFrom(runtime: Runtime, path: string, options: Output): Promise<void> {
  const isOpml = /\.(opml|xml)$/i.test(path);
  const file = statSync(path, { throwIfNoEntry: false });
  const limit = isOpml ? MAX_OPML_BYTES : MAX_IMPORT_BYTES;
  if (!file || file.isDirectory()) throw new BroadsheetError('not_found', `There is no file at ${path}.`);
  if (file.size > limit)
    throw new BroadsheetError(
      'too_large',
      `${path} is larger than ${limit / 2 ** 20} MB. Split it, and import each part.`,
    );
  const result = await (isOpml
    ? followOpml(runtime, readFileSync(path))
    : importFile(runtime, createReadStream(path), ({ created, existing }) =>
        showProgress(`Read ${plural(created + existing, 'article')}`),
      ));
  if (!isOpml) await finishWork(runtime);
  printResult(options, result, ({ created, existing, failed, failedCount, notices = [] }) => [
    ...notices,
    ...failed.map(({ line, reason }) => `Line ${line}: ${reason}`),
    ...(failedCount > failed.length ? [`… and ${plural(failedCount - failed.length, 'more line')}.`] : []),
    isOpml
      ? `${plural(created, 'source')} added, ${existing} already followed.`
      : `${created} new, ${existing} already here, ${failedCount} refused.`,
  ]);
  if (result.failed.length > 0) process.exitCode = 1;
}

export function importCommand(): Command {
  return new Command('import')
    .description(
      'take in articles from JSON Lines, JSON, a PDF, an .eml file or a read-later export, or sources from an .opml file',
    )
    .argument('<file>')
    .option(...JSON_OPTION)
    .action((path: string, options: Output) => withRuntime((runtime) => importFrom(runtime, path, options)));
}
