import { z } from 'zod';
import { instructions } from '@/lib/guard/instructions';
import { readDrafts } from '@/lib/guard/sentence-stream';
import { shorten } from '@/lib/text/strings';
import { citeAll } from '@/lib/writing/cite';
import type { Statement } from '@/lib/writing/document';
import type { Evidence } from '@/lib/writing/evidence';
import { FRAME, numberPassages } from '@/lib/writing/number-passages';
import {
  checkDrafts,
  MAX_OUTPUT_TOKENS,
  mend,
  startWriting,
  type WritingTask,
  type WritingContext,
} from '@/lib/writing/write';

const NOTE = instructions`
Summarise the news story in these numbered reports, in two to four sentences and at most 80 words.
The first sentence says who did what, in at most 25 words, and can be read by itself. Then give the main figures. Where reports differ, give each with its publisher.
Make one claim to a sentence, name its subject, and end it with the number of the report that supports it, like this: [1].
Use only what the reports say, and keep to their names, numbers and hedges. No links, markup or opinions.
Reply with JSON only, in this shape: {"note": "…"}`;

const THREAD_NOTE = instructions`
These numbered reports tell of the events of one running affair, in order of time. Summarise it in two to five sentences and at most 110 words.
The first sentence says how it began, in at most 25 words. Then give what followed, and end with the latest event.
Make one claim to a sentence, name its subject, and end it with the number of the report that supports it, like this: [1].
Use only what the reports say, and keep to their names, numbers and hedges. No links, markup or opinions.
Reply with JSON only, in this shape: {"note": "…"}`;

const INSTRUCTIONS = { story: NOTE, thread: THREAD_NOTE };
type Subject = keyof typeof INSTRUCTIONS;

export const MAX_NOTE_LENGTH = 900;
const noteSchema = z.strictObject({ note: z.string().max(MAX_NOTE_LENGTH) });

/** News puts what matters first. */
export const OPENING = 2400;
const ONE_PARAGRAPH = { kind: 'paragraph', block: 0 } as const;

/** Nobody watches a summary being written. */
async function toTheEnd(progress: AsyncGenerator): Promise<void> {
  while (!(await progress.next()).done);
}

function taskOfSummarising(
  subject: Subject,
  reports: Evidence[],
  characters: number,
  signal?: AbortSignal,
): WritingTask {
  const length = Math.min(OPENING, Math.floor(characters / reports.length) - FRAME);
  const openings = reports.map((report) => ({ ...report, text: shorten(report.text, length) }));
  const { documents, evidence } = numberPassages(openings, [], characters);
  const prompt = {
    feature: 'note',
    instructions: INSTRUCTIONS[subject],
    documents,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  } as const;
  return { prompt, evidence, urgency: 'background', signal };
}

/** The sentences that the reports bear out. There are none unless the first does, since the rest only add to it. */
export async function writeNote(
  context: WritingContext,
  subject: Subject,
  reports: Evidence[],
  signal?: AbortSignal,
): Promise<Statement[]> {
  const task = taskOfSummarising(subject, reports, context.settings.BROADSHEET_PROMPT_CHARACTERS, signal);
  const writing = startWriting(context, task);
  const { manuscript } = writing;
  const everyReport = task.evidence.map((_, place) => place + 1);

  async function accept({ note }: { note: string }): Promise<string | null> {
    const drafts = readDrafts(note).map(({ text, cites }) => ({
      text,
      cites: cites.length > 0 ? cites : everyReport,
      place: ONE_PARAGRAPH,
    }));
    await toTheEnd(checkDrafts(writing, drafts, task));
    return manuscript.passed.length > 0 ? null : 'no_sentence_supported';
  }
  await context.guard.generate(task.prompt, noteSchema, { signal, accept });
  await toTheEnd(mend(context, writing, task));
  return manuscript.lines[0]?.passed ? citeAll(manuscript.passed) : [];
}
