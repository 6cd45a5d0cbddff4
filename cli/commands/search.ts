import { Command } from 'commander';
import { mapPage } from '@/lib/core/paging';
import { parseInput } from '@/lib/core/parse-input';
import { hitOf, searchPassages, searchQuery } from '@/lib/search/search-passages';
import { oneLine, shorten } from '@/lib/text/strings';
import { JSON_OPTION, prepareModels, printResult, withRuntime, type Output } from '../terminal';

export function searchCommand(): Command {
  return new Command('search')
    .description('find passages')
    .argument('<words...>')
    .option('--limit <count>', 'how many passages', '10')
    .option(...JSON_OPTION)
    .action((words: string[], options: Output) =>
      withRuntime(async (runtime) => {
        await prepareModels(runtime, ['embedding']);
        const found = mapPage(
          await searchPassages(runtime, parseInput(searchQuery, { ...options, q: words.join(' ') })),
          hitOf,
        );
        printResult(options, found, ({ items }) =>
          items.length > 0
            ? items.flatMap(({ title, url, passage }) => [title, `  ${url}`, `  ${shorten(oneLine(passage), 240)}`, ''])
            : ['Nothing matches.'],
        );
      }),
    );
}
