import { Command } from 'commander';
import { parseInput } from '@/lib/core/parse-input';
import { describeSource, listSources, type SourceView } from '@/lib/sources/list-sources';
import { newSource } from '@/lib/sources/source-schema';
import { followSources } from '@/lib/upkeep/intake';
import { JSON_OPTION, printResult, withRuntime, type Output } from '../terminal';

const lineOf = ({ id, title, url, weight, lastError }: SourceView): string =>
  `${id}  ${title} (weight ${weight})  ${url}${lastError ? `  FAILING: ${lastError}` : ''}`;

export function sourceCommand(): Command {
  const source = new Command('source').description('manage sources');
  source
    .command('add <url>')
    .description("follow a feed, or a site's address that names one")
    .option('--format <format>', 'feed, listing, page, catalogue, mailbox, hackernews, github or huggingface')
    .option('--publisher <name>', 'who speaks through it')
    .option('--weight <number>', 'how much it counts in rank', Number)
    .option('--kind <kind>', 'publication, community or aggregator')
    .option('--visibility <visibility>', 'public or members')
    .option('--topic <topic>', 'the section of the front page')
    .option('--selector <css>', 'narrow a listing or a watched page')
    .option('--no-full-text', 'never fetch the page of an entry')
    .option(...JSON_OPTION)
    .action((url: string, { fullText, ...options }: Output & { fullText: boolean }) =>
      withRuntime(async (runtime) => {
        // It is true whenever its flag is left out, which must not change a source that is already followed.
        const given = parseInput(newSource, { ...options, url, ...(!fullText && { fullText }) });
        const { sources, created } = await followSources(runtime, [given]);
        printResult(options, await describeSource(runtime.db, sources[0]?.id ?? ''), (added) => [
          `${created ? 'Added' : 'Already following'} ${lineOf(added)}`,
        ]);
      }),
    );
  source
    .command('list')
    .description('list the sources')
    .option(...JSON_OPTION)
    .action((options: Output) =>
      withRuntime(async ({ db }) => {
        const all = await listSources(db, { limit: 1_000_000 }, true);
        printResult(options, all, ({ items }) =>
          items.length > 0 ? items.map(lineOf) : ['No sources yet. Add one with "broadsheet source add URL".'],
        );
      }),
    );
  return source;
}
