import { Command } from 'commander';
import pLimit from 'p-limit';
import { messageOf } from '@/lib/core/errors';
import { crawlSource } from '@/lib/ingest/crawl-source';
import type { Runtime } from '@/lib/runtime/runtime';
import { listSources } from '@/lib/sources/list-sources';
import { finishWork, JSON_OPTION, printResult, showProgress, withRuntime, type Output } from '../terminal';

const AT_ONCE = 16;

async function crawl(runtime: Runtime, ids: string[], options: Output): Promise<void> {
  const { items: all } = await listSources(runtime.db, { limit: 1_000_000 }, true);
  const sources =
    ids.length > 0
      ? ids.map((id) => all.find((source) => source.id === id) ?? { id, title: id })
      : all.filter(({ paused }) => !paused);
  let done = 0;
  const items = await pLimit(AT_ONCE).map(sources, async ({ id, title }) => {
    const result = await crawlSource(runtime, id).catch((error: unknown) => ({ error: messageOf(error) }));
    showProgress(`Crawled ${(done += 1)} of ${sources.length}`);
    return { id, title, ...result };
  });
  await finishWork(runtime);
  const lines = items.map((item) => `${item.title}: ${'error' in item ? item.error : `${item.created} new`}`);
  printResult(options, { items, next: null }, () => (lines.length > 0 ? lines : ['There are no sources to crawl.']));
  if (items.some((item) => 'error' in item)) process.exitCode = 1;
}

export function crawlCommand(): Command {
  return new Command('crawl')
    .description('read every source now, or only those named')
    .argument('[ids...]')
    .option(...JSON_OPTION)
    .action((ids: string[], options: Output) => withRuntime((runtime) => crawl(runtime, ids, options)));
}
