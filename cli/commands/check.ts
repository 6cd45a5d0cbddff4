import { readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import type { Citation } from '@/lib/writing/document';
import { METHODS } from '@/lib/ask/answer-text';
import { streamCheck } from '@/lib/drafts/check-draft';
import { type CheckedSentence, checkRequest, NEAREST, UNCHECKED } from '@/lib/drafts/draft';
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
  if (text.includes('\ufffd'))
    throw new BroadsheetError(
      'invalid_input',
      `${path} is not valid UTF-8, so signs such as £ and € cannot be read. Save it as UTF-8.`,
    );
  return text;
}

const quoteLine = ({ quote, publisher, publishedAt, url }: Citation): string =>
  `  "${quote}" (${publisher}, ${publishedAt.slice(0, 10)}) ${url}`;

function linesOf({ text, verdict, unchecked, readAs, citations, outweighed, nearest }: CheckedSentence): string[] {
  const nearestLines = nearest.length > 0 ? [`  ${NEAREST}`, ...nearest.map(quoteLine)] : [];
  if (unchecked) return [`not checked: ${text}`, `  ${UNCHECKED[unchecked]}`, ...nearestLines];
  return [
    `${verdict}: ${text}`,
    ...(readAs ? [`  Read as: ${readAs}`] : []),
    ...citations.map(quoteLine),
    ...(outweighed ? ['  An older source says otherwise:', ...outweighed.map(quoteLine)] : []),
    ...nearestLines,
  ];
}

async function check(path: string, options: Output): Promise<void> {
  const request = parseInput(checkRequest, { text: await readDraftFile(path) });
  await withRuntime(async (runtime) => {
    await prepareModels(runtime, ['embedding', 'entailment']);
    const checking = await streamCheck(runtime, request, OPERATOR);
    const sentences: CheckedSentence[] = [];
    for await (const sentence of checking.sentences)
      showProgress(`Checked ${sentences.push(sentence)} of ${checking.total}`);
    showProgress('');
    printResult(options, { sentences }, () => [
      ...sentences.flatMap(linesOf),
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
