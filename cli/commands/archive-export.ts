import { statSync } from 'node:fs';
import { Command } from 'commander';
import { exportWarc } from '@/lib/archive/warc/export-warc';
import { parseInput } from '@/lib/core/parse-input';
import { periodQuery } from '@/lib/core/period-query';
import { plural, showBytes } from '@/lib/text/strings';
import { print, showProgress, untilStopped, withRuntime } from '../terminal';

interface Options {
  source?: string;
  from?: string;
  to?: string;
}

function runExport(path: string, { source, ...period }: Options): Promise<void> {
  const filter = { source, ...parseInput(periodQuery, period) };
  return withRuntime(async ({ db }) => {
    const stop = new AbortController();
    void untilStopped().then(() => stop.abort());
    const { sightings, altered } = await exportWarc(db, path, filter, {
      signal: stop.signal,
      onProgress: (done, total) => showProgress(`Exported ${done} of ${total}`),
    });
    showProgress('');
    for (const uid of altered) print(`Original ${uid} no longer matches its hash. Run "broadsheet archive verify".`);
    print(
      `Wrote ${plural(sightings, 'sighting')} to ${path} (${showBytes(statSync(path).size)}). Originals can hold members' articles, mail and personal links: keep it private.`,
    );
    if (altered.length > 0) process.exitCode = 1;
  });
}

export function archiveExportCommand(): Command {
  return new Command('export')
    .description('write the originals as a gzipped WARC file')
    .argument('<file>', 'a name that ends in .warc.gz')
    .option('--source <id>', 'only what this source carried')
    .option('--from <time>', 'only what was seen from this day or time on')
    .option('--to <time>', 'only what was seen up to the end of this day, or before this time')
    .action(runExport);
}
