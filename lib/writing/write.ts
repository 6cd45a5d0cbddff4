// The one writer: evidence and a task go in, and a checked document comes out.
import { isBroadsheetError } from '@/lib/core/errors';
import type { GuardContext } from '@/lib/guard/guard';
import type { PlacedDraft } from '@/lib/guard/layout';
import type { Prompt } from '@/lib/guard/prompt';
import type { ModelContext, Urgency } from '@/lib/models/tasks';
import { pattern } from '@/lib/text/patterns';
import { claimOf } from './check-draft-statement';
import type { Evidence } from './evidence';
import { isMadeOf } from './labels';
import { type ManuscriptLine, Manuscript } from './manuscript';
import { restate } from './mend';

export type WritingContext = GuardContext & ModelContext;

/** Leaves room for a model that reasons before it writes. */
export const MAX_OUTPUT_TOKENS = 4000;

export interface WritingTask {
  prompt: Prompt;
  /** `evidence[n - 1]` is the prompt's passage n. */
  evidence: Evidence[];
  /** The same, best first. */
  best?: Evidence[];
  /** The reader's own words, if there is a question, and the terms of its names. */
  asked?: string;
  subject?: string[];
  urgency: Urgency;
  signal?: AbortSignal;
}

/** It is filled in as the writing goes on, so what has passed is not lost if the model then fails. */
export interface Writing {
  manuscript: Manuscript;
  /** The parts of the question that the model found no answer to, in the question's words. */
  notFound: string[];
  /** The model said that the passages do not answer. */
  isDeclined: boolean;
  isCut: boolean;
}

/** A statement has passed, or what failed is being sent back. */
export type WritingProgress = { type: 'passed'; line: ManuscriptLine } | { type: 'mending'; count: number };

/** Enough for a table of twelve rows with its lead. */
const MAX_STATEMENTS = 60;
/** A small model can loop until its tokens run out, and the reader would wait for nothing. */
const MAX_REPEATS = 3;
const MOST_NOT_FOUND = 5;

const NOT_FOUND = /^NOT[_ ]?FOUND\b:?(.*?)\.?$/i;
const NOT_COVERED = /NOT[_ ]COVERED/i;
const SAYS_PASSAGES_ARE_SILENT = pattern`\b(?:passages?|documents?|articles?|sources?|texts?|
  context(?! window| length))\b.{0,40}(?:\bnot|n['’]t) (?:\w+ )?(?:say|answer|mention|contain|provide|cover|include|
  specify|state|address)|\b(?:none of the|no) (?:\w+ )?(?:passages?|documents?) (?:say|answer|mention|contain|provide)`;

export function startWriting({ db, models }: WritingContext, task: WritingTask): Writing {
  const { evidence, best = evidence, asked = '', subject = [], urgency } = task;
  const manuscript = new Manuscript({ db, models, urgency, asked }, evidence, best, subject);
  return { manuscript, notFound: [], isDeclined: false, isCut: false };
}

function noteNotFound(writing: Writing, part: string, asked = ''): void {
  writing.isDeclined = true;
  const isNew = !writing.notFound.includes(part) && writing.notFound.length < MOST_NOT_FOUND;
  if (isNew && isMadeOf(part, asked, asked)) writing.notFound.push(part);
}

/** Checks each statement as it comes. */
export async function* checkDrafts(
  writing: Writing,
  drafts: AsyncIterable<PlacedDraft> | Iterable<PlacedDraft>,
  { asked }: WritingTask,
): AsyncGenerator<WritingProgress> {
  const { manuscript } = writing;
  const timesWritten = new Map<string, number>();
  for await (const draft of drafts) {
    const times = (timesWritten.get(claimOf(draft)) ?? 0) + 1;
    timesWritten.set(claimOf(draft), times);
    writing.isCut = manuscript.lines.length >= MAX_STATEMENTS;
    if (times > MAX_REPEATS || writing.isCut) return;
    const missing = NOT_FOUND.exec(draft.text)?.[1];
    if (missing !== undefined) noteNotFound(writing, missing.trim(), asked);
    if (times > 1 || missing !== undefined) continue;
    const line = manuscript.add(draft);
    if (await manuscript.check(line)) yield { type: 'passed', line };
    else if (NOT_COVERED.test(draft.text) || SAYS_PASSAGES_ARE_SILENT.test(draft.text)) {
      manuscript.lines.pop();
      writing.isDeclined = true;
    }
  }
}

/** Puts the model's new statements in the place of one that failed, if any of them passes. */
async function replace(
  manuscript: Manuscript,
  failed: ManuscriptLine,
  drafts: PlacedDraft[],
): Promise<ManuscriptLine[]> {
  const { lines } = manuscript;
  const isNew = (draft: PlacedDraft): boolean =>
    !lines.some((line) => line.passed && claimOf(line.draft) === claimOf(draft));
  const added = drafts.filter(isNew).map((draft): ManuscriptLine => ({ draft }));
  const at = lines.indexOf(failed);
  lines.splice(at, 1, ...added);
  for (const line of added) await manuscript.check(line);
  const passed = added.filter((line) => line.passed);
  lines.splice(at, added.length, ...(passed.length > 0 ? passed : [failed]));
  return passed;
}

/** Gives what failed its one further chance. If the model cannot be had for that, what has passed stands. */
export async function* mend(
  { guard }: WritingContext,
  { manuscript }: Writing,
  task: WritingTask,
): AsyncGenerator<WritingProgress> {
  // A lead's total comes before the figures that it adds up.
  for (const line of manuscript.unconfirmed)
    if (manuscript.mayPassNow(line) && (await manuscript.check(line))) yield { type: 'passed', line };
  const { length: count } = manuscript.unconfirmed;
  if (count === 0 || task.signal?.aborted) return;
  yield { type: 'mending', count };
  const restated = await restate(guard, manuscript, task.prompt, task.signal).catch((error: unknown) => {
    if (!isBroadsheetError(error)) throw error;
    return new Map<ManuscriptLine, PlacedDraft[]>();
  });
  let isAfterMended = false;
  for (const [failed, drafts] of restated) {
    // One that the model left alone may have failed only for leaning on the one before.
    const lines: ManuscriptLine[] = await replace(
      manuscript,
      failed,
      drafts.length === 0 && isAfterMended ? [failed.draft] : drafts,
    );
    isAfterMended = lines.length > 0;
    for (const line of lines) yield { type: 'passed', line };
  }
}

/** Has the model write in simple Markdown, and checks and mends it. A failure of the model is thrown. */
export async function* write(
  context: WritingContext,
  writing: Writing,
  task: WritingTask,
): AsyncGenerator<WritingProgress> {
  const verdict = (): string | null =>
    writing.manuscript.passed.length === 0 && !writing.isDeclined ? 'no_sentence_supported' : null;
  yield* checkDrafts(writing, context.guard.streamSentences(task.prompt, { signal: task.signal, verdict }), task);
  yield* mend(context, writing, task);
}
