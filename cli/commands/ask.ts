import { Command } from 'commander';
import { answerForApi, labelOf } from '@/lib/ask/answer-text';
import { citationMarks } from '@/lib/writing/render';
import { ask } from '@/lib/ask/ask';
import { askRequest } from '@/lib/ask/request';
import { groupBy } from '@/lib/core/collections';
import { parseInput } from '@/lib/core/parse-input';
import { JSON_OPTION, OPERATOR, prepareModels, printResult, showProgress, withRuntime, type Output } from '../terminal';

export function askCommand(): Command {
  return new Command('ask')
    .description('answer a question from the archive, with citations')
    .argument('<question...>')
    .option(...JSON_OPTION)
    .action((words: string[], options: Output) =>
      withRuntime(async (runtime) => {
        const request = parseInput(askRequest, { question: words.join(' ') });
        await prepareModels(runtime);
        showProgress('Reading the archive');
        const given = await ask(runtime, request, OPERATOR);
        showProgress('');
        printResult(options, answerForApi(given), ({ answer, citations, nearest, didYouMean, notices, mode }) => [
          ...answer.split('\n'),
          ...(didYouMean ? [`Did you mean: ${didYouMean}`] : []),
          '',
          ...[...groupBy(citations, ({ articleId }) => articleId).values()].map((own) => {
            const { title, publisher, url } = own[0];
            return `${citationMarks(own)} ${title} (${publisher})${url.startsWith('http') ? ` ${url}` : ''}`;
          }),
          ...nearest.map(
            ({ quote, title, publisher }) => `Near: “${quote}” ${quote === title ? '' : `${title} `}(${publisher})`,
          ),
          ...(mode === 'written' ? [`${labelOf(given)}.`] : []),
          ...notices,
        ]);
      }),
    );
}
