import { Command } from 'commander';
import { partition } from 'es-toolkit';
import { mapPage } from '@/lib/core/paging';
import { parseInput } from '@/lib/core/parse-input';
import { NEAR_MATCHES, NEAR_MATCHES_NOTE } from '@/lib/search/near-matches';
import { hitOf, searchPassages, searchQuery } from '@/lib/search/search-passages';
import { oneLine, shorten } from '@/lib/text/strings';
import { JSON_OPTION, prepareModels, printResult, withRuntime, type Output } from '../terminal';

type ShownHit = ReturnType<typeof hitOf>;

function hitLines({ title, url, passage }: ShownHit): string[] {
  return [title, `  ${url}`, `  ${shorten(oneLine(passage), 240)}`, ''];
}

function linesOf(hits: ShownHit[]): string[] {
  const [near, matches] = partition(hits, (hit) => hit.near);
  const lines = matches.length > 0 ? matches.flatMap(hitLines) : ['Nothing matches.'];
  return near.length > 0 ? [...lines, `${NEAR_MATCHES}. ${NEAR_MATCHES_NOTE}`, '', ...near.flatMap(hitLines)] : lines;
}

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
        printResult(options, found, ({ items }) => linesOf(items));
      }),
    );
}
