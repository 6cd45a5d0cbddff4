import { readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { METHODS } from '@/lib/ask/answer-text';
import { streamCheck } from '@/lib/ask/draft/check-draft';
import { type CheckedSentence, checkRequest } from '@/lib/ask/draft/draft';
import { BroadsheetError } from '@/lib/core/errors';
import { parseInput } from '@/lib/core/parse-input';
import { decode } from '@/lib/text/decode';
import { JSON_OPTION, OPERATOR, type Output, prepareModels, printResult, showProgress, withRuntime } from '../terminal';

async function readDraftFile(path: string): Promise<string> {
  if (path !== '-' && !statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new BroadsheetError('not_found', `There is no file at ${path}.`);
  const text = decode(path === '-' ? await buffer(process.stdin) : readFileSync(path));
  if (/^(%PDF-|PK\x03\x04|\{\\rtf)|\0/.test(text))
    throw new BroadsheetError('invalid_input', `${path} is not plain text. Save the draft as text or Markdown.`);
  return text;
}

async function check(path: string, options: Output): Promise<void> {
  const request = parseInput(checkRequest, { text: await readDraftFile(path) });
  await withRuntime(async (runtime) => {
    await prepareModels(runtime, ['embedding', 'entailment']);
    const [checking, sentences] = [await streamCheck(runtime, request, OPERATOR), [] as CheckedSentence[]];
    for await (const sentence of checking.sentences)
      showProgress(`Checked ${sentences.push(sentence)} of ${checking.total}`);
    showProgress('');
    printResult(options, { sentences }, () => [
      ...sentences.flatMap(({ text, verdict, citations }) => [
        `${verdict}: ${text}`,
        ...citations.map(({ quote, publisher, url }) => `  "${quote}" (${publisher}) ${url}`),
      ]),
      '',
      `Checked ${METHODS[sentences.some(({ checkedBy }) => checkedBy === 'words') ? 'words' : 'meaning']}.`,
    ]);
  });
}

export function checkCommand(): Command {
  return new Command('check')
    .description('check each sentence of a draft against the archive')
    .argument('<file>', 'text or Markdown, or - for standard input')
    .option(...JSON_OPTION)
    .action(check);
}
